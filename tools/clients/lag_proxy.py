"""Runs a GTP engine behind a slow network: every move that it generates arrives late."""

import argparse
import sys
import time

from gtp_pipe import started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--milliseconds", type=float, default=50)
    parser.add_argument(
        "--no-time-left", action="store_true", help="keep time_left from the engine, as twogtp does"
    )
    parser.add_argument("engine", nargs="+", help="its command line, after --")
    args = parser.parse_args()

    with started(args.engine) as engine:
        for command in sys.stdin:
            words = command.split("#")[0].split()
            if not words:
                continue
            if args.no_time_left:
                words = ["protocol_version" if word == "time_left" else word for word in words]
            engine.send(" ".join(words))
            reply = "\n".join(iter(engine.line, ""))
            if "genmove" in command:
                time.sleep(args.milliseconds / 1000)
            print(reply, end="\n\n", flush=True)
            if "quit" in words:
                return


if __name__ == "__main__":
    main()
