"""Counts the finished positions in which `final_status_list dead` equals their labels."""

import argparse
import json
from pathlib import Path

from gtp_pipe import started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="JSON: a list of name, diagram, dead and unsure")
    parser.add_argument("--least", type=int, default=0, help="fail if fewer are right")
    parser.add_argument("engine", nargs="+", help="its command line, after --")
    args = parser.parse_args()

    cases = json.loads(args.cases.read_text())
    right = 0
    with started(args.engine) as engine:
        for case in cases:
            engine.ask("yose-position B " + "/".join(case["diagram"]))
            found = engine.vertices("final_status_list dead")
            wrong = (found ^ set(case["dead"])) - set(case["unsure"])
            right += not wrong
            if wrong:
                print(f"{case['name']}: wrong at {' '.join(sorted(wrong))}")
    print(f"the dead stones are right in {right} of {len(cases)} positions")
    if right < args.least:
        raise SystemExit(f"the target is {args.least}")


if __name__ == "__main__":
    main()
