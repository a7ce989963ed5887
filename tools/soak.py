#!/usr/bin/env python3
"""Plays fast games of everything in the catalogue, and fails on a forfeit or on growing memory.

`yose match` referees, so a crash, an illegal move or a loss on time is a forfeit. Each engine stays
running through all the games of its match. Memory is read from /proc, so this needs Linux. The
same command resumes.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import time
from pathlib import Path

SLACK_MB = 8
SMALL = {
    "coupon": ["size=7", "coupons=4..0.5"],
    "tibetan": ["size=9"],
    "sunjang": ["size=9"],
    "batoo": ["size=7", "plus=A4,D1,D7,G4", "minus=B2,B6,F2,F6"],
}


def engine_megabytes(runner: int) -> float:
    """The resident size of the runner's largest child."""
    sizes = [0.0]
    try:
        for children in Path(f"/proc/{runner}/task").glob("*/children"):
            for child in children.read_text().split():
                lines = Path(f"/proc/{child}/status").read_text().splitlines()
                sizes += [int(line.split()[1]) / 1024 for line in lines if "VmRSS" in line]
    except OSError:
        pass
    return max(sizes)


def soak(options: argparse.Namespace, name: str, is_go: bool) -> tuple[int, bool]:
    """The number of games played, and whether all was well."""
    engine = f"{shlex.quote(options.yose)} --threads 2 --playouts {options.playouts}"
    command = [options.yose, "match", "--quiet", "--json", "--variant", name]
    command += [] if name == "time-is-money" else ["--clock", "3+0.1"]
    command += ["--games", str(options.games), "--out", str(options.out / name)]
    command += ["--engine", engine] * 2
    for setting in SMALL.get(name, ["size=7"] if is_go else []):
        command += ["--set", setting]
    samples = [0.0]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as runner:
        while runner.poll() is None:
            if size := engine_megabytes(runner.pid):
                samples.append(size)
            time.sleep(0.02)
        output, _ = runner.communicate()
    if runner.returncode:
        raise SystemExit(f"{name}: the match failed")
    summary = json.loads(output)
    forfeits = sum(entrant["forfeits"] for entrant in summary["engines"])
    # One large search may come at any time, but a leak lifts the whole of the last third.
    third = len(samples) // 3 + 1
    early, late = max(samples[: 2 * third]), statistics.median(samples[-third:])
    is_well = summary["complete"] and not forfeits and late <= early + SLACK_MB
    memory = f"peak {early:.0f} MB, then median {late:.0f} MB"
    print(f"{'ok' if is_well else 'FAILED':6} {name:22} {memory}; {summary['endings']}", flush=True)
    return summary["games"], is_well


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yose")
    parser.add_argument("out", type=Path, help="a folder for the matches")
    parser.add_argument("--games", type=int, default=48, help="of each kind")
    parser.add_argument("--playouts", type=int, default=12)
    options = parser.parse_args()
    results = []
    for game in json.loads(subprocess.check_output([options.yose, "games", "--json"])):
        is_go = any(option["name"] == "size" for option in game["options"])
        results.append(soak(options, game["name"], is_go))
    print(f"{sum(games for games, _ in results)} games of {len(results)} kinds")
    raise SystemExit(not all(is_well for _, is_well in results))


if __name__ == "__main__":
    main()
