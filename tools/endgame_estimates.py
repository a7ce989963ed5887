#!/usr/bin/env python3
"""Measures `yose endgame` on real boards: textbook values, and whole-board moves.

Flags after `--` go to Yose, as in `endgame_estimates.py values PROBLEMS -- --seconds 10`.
"""

import argparse
import json
import re
import resource
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

TOLERANCE = 0.02


@dataclass
class Yose:
    """Runs analyses, and keeps the seconds that each took."""

    command: list[str]
    elapsed: list[float] = field(default_factory=list)
    processor: list[float] = field(default_factory=list)

    def analyse(self, sgf: str, *flags: str) -> Any:
        def used() -> float:
            usage = resource.getrusage(resource.RUSAGE_CHILDREN)
            return usage.ru_utime + usage.ru_stime

        start, before = time.monotonic(), used()
        command = [*self.command, *flags]
        done = subprocess.run(command, input=sgf, text=True, capture_output=True, check=False)
        self.elapsed.append(time.monotonic() - start)
        self.processor.append(used() - before)
        if done.returncode != 0:
            raise ValueError(done.stderr.strip())
        return json.loads(done.stdout)


def number(text: str) -> float:
    return float(Fraction(text))


def values(yose: Yose, args: argparse.Namespace) -> None:
    cases = json.loads((args.path / "values.json").read_text())
    cases = [case for case in cases if re.search(args.only, case["file"])]
    right = covered = 0
    for case in cases:
        sgf = (args.path / case["file"]).read_text()
        if args.unmarked:
            sgf = re.sub(r"SQ(\s*\[[a-z:]*\])+", "", sgf)
        regions = yose.analyse(sgf, "--move", "1")["regions"]
        book = number(case["temperature"])
        found = number(regions[0]["temperature"]) if regions else 0.0
        limits = regions[0]["range"] if regions else None
        least, most = map(number, limits["temperature"]) if limits else (found, found)
        is_right = abs(found - book) <= TOLERANCE
        right += is_right
        covered += least - TOLERANCE <= book <= most + TOLERANCE
        if args.verbose or not is_right:
            print(f"{case['file']}: {found:.2f} for {book:.2f}, in {yose.processor[-1]:.2f} s")
    print(f"{right} of {len(cases)} within {TOLERANCE}; the book is in the range in {covered}")


def moves(yose: Yose, args: argparse.Namespace) -> None:
    cases = json.loads((args.path / "moves.json").read_text())
    right = 0
    for case in cases:
        flags = ["--to-move", case["to_move"]]
        if case["before_move"] is not None:
            flags += ["--move", str(case["before_move"])]
        sgf = (args.path / case["file"]).read_text()
        if "among" in case:
            tries = [
                yose.analyse(sgf, *flags, "--try", it)["play"]["tried"] for it in case["among"]
            ]
            chosen = min(tries, key=lambda tried: number(tried["loss"]))["action"]
        else:
            chosen = yose.analyse(sgf, *flags)["play"]["best"][0]
        right += chosen in case["best"]
        if args.verbose or chosen not in case["best"]:
            print(f"{case['test']}: {chosen} for {' or '.join(case['best'])}")
    print(f"{right} of {len(cases)} right")


def main() -> None:
    tasks = {"values": values, "moves": moves}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("path", type=Path, help="the problems' folder")
    parser.add_argument("--yose", default="target/release/yose")
    parser.add_argument("--verbose", action="store_true", help="show right answers too")
    parser.add_argument("--only", default="", help="values: a pattern for the files' names")
    parser.add_argument("--unmarked", action="store_true", help="values: drop the SQ marks")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    args = parser.parse_args(words[:split])
    yose = Yose([args.yose, "endgame", "-", "--json", *words[split + 1 :]])
    tasks[args.task](yose, args)
    for name, seconds in [("elapsed", yose.elapsed), ("processor", yose.processor)]:
        print(f"{name} seconds: mean {statistics.mean(seconds):.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    main()
