"""Counts the professional games in which `final_score` is within a point of the recorded result.

It takes 19x19 games that were counted, under the rules that their komi suggests.
"""

import argparse
import lzma
import re
import tempfile
from pathlib import Path

from gtp_pipe import started


def lead(result: str) -> float:
    """Black's, from a result such as W+2.5."""
    return 0.0 if result == "0" else float(result[2:]) * (1 if result[0] == "B" else -1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="one SGF game to a line, compressed by xz")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--skip", type=int, default=0, help="start at another game")
    parser.add_argument("engine", nargs="+", help="its command line, after --")
    args = parser.parse_args()

    counted = []
    for line in lzma.decompress(args.games.read_bytes()).splitlines():
        result, komi = re.search(rb"RE\[([BW]\+[\d.]+)\]", line), re.search(rb"KM\[(.*?)\]", line)
        is_whole = len(re.findall(rb";[BW]\[", line)) >= 200 and not re.search(rb"SZ\[(?!19)", line)
        if result and komi and komi[1] in (b"4.5", b"5.5", b"6.5", b"7.5") and is_whole:
            counted.append((line, lead(result[1].decode()), komi[1] == b"7.5"))
    chosen = counted[args.skip :: max(len(counted) // args.count, 1)][: args.count]

    errors = []
    with started(args.engine) as engine, tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.sgf"
        for line, due, by_area in chosen:
            path.write_bytes(line)
            engine.ask(f"loadsgf {path}")
            engine.ask(f"kata-set-rules {'chinese' if by_area else 'japanese'}")
            errors.append(abs(lead(engine.ask("final_score")) - due))
    for limit in (0, 1, 2, 5):
        print(f"within {limit}: {sum(error <= limit for error in errors)} of {len(errors)}")


if __name__ == "__main__":
    main()
