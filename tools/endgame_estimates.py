#!/usr/bin/env python3
"""Measures `yose endgame` on real boards: textbook values, whole-board moves and counted games.

Flags after `--` go to Yose, as in `endgame_estimates.py values PROBLEMS -- --seconds 10`.
"""

import argparse
import json
import lzma
import re
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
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


def result(yose: Yose, sgf: str, colour: str, move: str) -> float:
    """The mover's own result after one more move at the end of a 19x19 record."""
    column, row = "ABCDEFGHJKLMNOPQRST".index(move[0]), 19 - int(move[1:])
    played = f"{sgf.rstrip().rstrip(')')};{colour}[{chr(97 + column)}{chr(97 + row)}])"
    return number(yose.analyse(played)["play"]["value"]) * (1 if colour == "B" else -1)


def moves(yose: Yose, args: argparse.Namespace) -> None:
    cases = json.loads((args.path / "moves.json").read_text())
    right = 0
    for case in cases:
        flags = ["--to-move", case["to_move"]]
        if case["before_move"] is not None:
            flags += ["--move", str(case["before_move"])]
        sgf = (args.path / case["file"]).read_text()
        if "among" in case:
            chosen = max(case["among"], key=lambda move: result(yose, sgf, case["to_move"], move))
        else:
            chosen = yose.analyse(sgf, *flags)["play"]["best"][0]
        right += chosen in case["best"]
        if args.verbose or chosen not in case["best"]:
            print(f"{case['test']}: {chosen} for {' or '.join(case['best'])}")
    print(f"{right} of {len(cases)} right")


def counted_games(path: Path) -> Iterator[tuple[str, float]]:
    """The even 19x19 games that were counted, with Black's lead."""
    with lzma.open(path, "rt") as lines:
        for sgf in lines:
            result = re.search(r"RE\[([BW])\+([\d.]+)\]", sgf)
            if result and "SZ[19]" in sgf and "KM[" in sgf and "AB[" not in sgf:
                yield sgf, float(result[2]) * (1 if result[1] == "B" else -1)


def games(yose: Yose, args: argparse.Namespace) -> None:
    errors: dict[str, list[float]] = {"forecast": [], "result": [], "net": []}
    chosen = islice(enumerate(counted_games(args.path)), args.skip, args.skip + args.games)
    for index, (sgf, lead) in chosen:
        move = len(re.findall(r";[BW]\[", sgf)) - args.before_end + 1
        answer = yose.analyse(sgf, "--move", str(move))
        found = [answer["forecast"], answer["play"]["value"], answer["net_score"] or "0"]
        for sizes, value in zip(errors.values(), found, strict=True):
            sizes.append(abs(number(value) - lead))
        if args.verbose:
            print(f"{index}: move {move}, {lead} recorded, {' '.join(found)},", end=" ")
            print(f"temperature {answer['temperature']}, {yose.processor[-1]:.2f} s")
    for name, sizes in errors.items():
        mean, median = statistics.mean(sizes), statistics.median(sizes)
        print(f"{name}: mean error {mean:.2f}, median {median:.2f}, in {len(sizes)} games")
    gains = [net - ours for net, ours in zip(errors["net"], errors["forecast"], strict=True)]
    margin = 1.96 * statistics.stdev(gains) / len(gains) ** 0.5
    print(f"the forecast is nearer than the net by {statistics.mean(gains):.2f} ± {margin:.2f}")
    print(f"and in {sum(gain > 0 for gain in gains)} games")


def main() -> None:
    tasks = {"values": values, "moves": moves, "games": games}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("path", type=Path, help="the problems' folder, or an .xz of a game a line")
    parser.add_argument("--yose", default="target/release/yose")
    parser.add_argument("--verbose", action="store_true", help="show right answers too")
    parser.add_argument("--only", default="", help="values: a pattern for the files' names")
    parser.add_argument("--unmarked", action="store_true", help="values: drop the SQ marks")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--skip", type=int, default=0, help="games: leave out the first so many")
    parser.add_argument("--before-end", type=int, default=30, help="games: in moves")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    args = parser.parse_args(words[:split])
    yose = Yose([args.yose, "endgame", "-", "--json", *words[split + 1 :]])
    tasks[args.task](yose, args)
    for name, seconds in [("elapsed", yose.elapsed), ("processor", yose.processor)]:
        print(f"{name} seconds: mean {statistics.mean(seconds):.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    main()
