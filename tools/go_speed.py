#!/usr/bin/env python3
"""Compares the speed of Yose's board with libego's, and of its search with Pachi's.

Each round runs every program once, back to back. A figure is the median over the rounds.
"""

import argparse
import json
import re
import statistics
import subprocess
import time
from collections import defaultdict
from pathlib import Path

# The mean length of libego's playouts, which its benchmark does not print.
LIBEGO_MOVES = {9: 115, 19: 474}
PLAYOUTS = {9: 5000, 19: 1500}


def run(command: list[str], script: str = "", folder: Path | None = None) -> str:
    done = subprocess.run(
        command, input=script, cwd=folder, text=True, capture_output=True, check=True
    )
    return done.stdout + done.stderr


def libego_speed(engine: Path, size: int) -> float:
    found = re.search(
        r"([\d.]+) kpps$", run([str(engine), "-b", str(8000 // size**2)]), re.MULTILINE
    )
    assert found, "libego printed no speed"
    return 1000 * float(found[1]) * LIBEGO_MOVES[size]


def opening(yose: Path, size: int) -> list[str]:
    """The `play` commands of the first half of a game, the same on every run."""
    colours = ["b", "w"] * (size**2 // 4)
    script = f"boardsize {size}\n" + "".join(f"genmove {colour}\n" for colour in colours)
    replies = run(
        [str(yose), "--net", "none", "--threads", "1", "--seed", "1", "--playouts", "200"], script
    )
    moves = re.findall(r"= ([A-Z]\d+)", replies)
    return [f"play {colour} {move}" for colour, move in zip(colours, moves, strict=False)]


def searches(size: int, moves: list[str]) -> str:
    """Asks for a move at five stages of the game, each with no tree to reuse."""
    stages = (moves[: 2 * (1 + stage * len(moves) // 10)] for stage in range(5))
    return "".join(
        "\n".join([f"boardsize {size}", "clear_board", "komi 7.5", *stage, "genmove b", ""])
        for stage in stages
    )


def pachi_speed(pachi: Path, script: str, playouts: int) -> float:
    """By Pachi's own count of its time in search. It finds its patterns in its own folder."""
    command = [str(pachi), "--nojoseki", "-t", f"={playouts}", "threads=1"]
    speeds = re.findall(r"\((\d+) games/s", run(command, script, pachi.parent))
    return statistics.harmonic_mean(map(int, speeds))


def yose_speed(yose: Path, script: str, playouts: int, threads: int) -> float:
    """By the whole time of the process."""
    start = time.perf_counter()
    run(
        [str(yose), "--net", "none", "--threads", str(threads), "--playouts", str(playouts)], script
    )
    return playouts * script.count("genmove") / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("yose", "pachi", "libego9", "libego19"):
        parser.add_argument(f"--{name}", type=lambda path: Path(path).resolve(), required=True)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    scripts = {size: searches(size, opening(args.yose, size)) for size in PLAYOUTS}
    pairs: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for _ in range(args.rounds):
        for board in json.loads(run([str(args.yose), "bench", "--json"]))["boards"]:
            size = board["size"]
            theirs = libego_speed(getattr(args, f"libego{size}"), size)
            pairs[f"{size}x{size} light moves/s, libego"].append(
                (board["light_moves_per_second"], theirs)
            )
        for size, playouts in PLAYOUTS.items():
            theirs = pachi_speed(args.pachi, scripts[size], playouts // 2)
            one, two = (yose_speed(args.yose, scripts[size], 2 * playouts, n) for n in (1, 2))
            pairs[f"{size}x{size} search playouts/s, Pachi"].append((one, theirs))
            pairs[f"{size}x{size} two threads, one thread"].append((two, one))
    for name, rounds in pairs.items():
        ours, theirs = (statistics.median(column) for column in zip(*rounds, strict=True))
        ratios = sorted(first / second for first, second in rounds)
        spread = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        print(f"{name:34} {ours:12,.0f} {theirs:12,.0f}   ratio {spread}")


if __name__ == "__main__":
    main()
