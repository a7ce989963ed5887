#!/usr/bin/env python3
"""Compares `yose uci` with Fairy-Stockfish, and times its mates.

xiangqi_peer.py rules|perft|mates [--yose PATH] [--peer PATH]
"""

import argparse
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

MATES = Path(__file__).parent.parent / "tests" / "tabletop" / "mates.txt"


class Engine:
    """A UCI engine with one thread, set to one game."""

    def __init__(self, command: list[str], variant: str) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        options = {"UCI_Variant": variant, "Threads": "1"}
        setting = [f"setoption name {name} value {value}" for name, value in options.items()]
        list(self.ask("\n".join(["uci", *setting, "isready"]), "readyok"))

    def ask(self, commands: str, last: str) -> Iterator[str]:
        """The lines of the answer, up to and with the one that starts with `last`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            yield line
            if line.startswith(last):
                return
        sys.exit(f"{self.process.args!r} ended")

    def perft(self, moves: list[str], depth: int) -> dict[str, int]:
        """The number of sequences that begin with each move."""
        commands = f"position startpos moves {' '.join(moves)}\ngo perft {depth}"
        found = (re.match(r"(\w\d+\w\d+): (\d+)", line) for line in self.ask(commands, "Nodes"))
        return {match[1]: int(match[2]) for match in found if match}

    def close(self) -> None:
        self.process.communicate("quit\n")


def rules(yose: list[str], peer: list[str]) -> None:
    """Every move, and the number of replies to it, along seeded random games."""
    for variant in ["xiangqi", "janggi"]:
        ours, theirs, positions = Engine(yose, variant), Engine(peer, variant), 0
        for seed in range(20):
            chooser = random.Random(seed)
            moves: list[str] = []
            while len(moves) < 150:
                counts, expected = ours.perft(moves, 2), theirs.perft(moves, 2)
                if counts != expected:
                    differing = sorted(counts.items() ^ expected.items())
                    sys.exit(f"{variant} after {' '.join(moves)}: {differing}")
                if not counts:
                    break
                moves.append(chooser.choice(sorted(counts)))
                positions += 1
        print(f"{variant}: the same in {positions} positions")
        ours.close()
        theirs.close()


def perft(yose: list[str], peer: list[str]) -> None:
    """The best of three alternating runs to depth 5 from xiangqi's start."""
    engines = {"yose": Engine(yose, "xiangqi"), "peer": Engine(peer, "xiangqi")}
    speeds = dict.fromkeys(engines, 0.0)
    counts = set()
    for name, engine in list(engines.items()) * 3:
        began = time.perf_counter()
        count = sum(engine.perft([], 5).values())
        speeds[name] = max(speeds[name], count / (time.perf_counter() - began))
        counts.add(count)
    if len(counts) > 1:
        sys.exit(f"the counts differ: {counts}")
    for name, engine in engines.items():
        print(f"{name}: {speeds[name] / 1e6:.1f} million sequences a second")
        engine.close()
    print(f"ratio: {speeds['yose'] / speeds['peer']:.2f}")


def mates(yose: list[str], _peer: list[str]) -> None:
    """When each mate in three is first announced, and the nodes of an opening move in 0.2 s."""
    engine, times = Engine(yose, "xiangqi"), []
    fens = [line for line in MATES.read_text().splitlines() if not line.startswith("#")]
    for fen in fens:
        lines = list(engine.ask(f"ucinewgame\nposition fen {fen}\ngo movetime 1000", "bestmove"))
        found = re.search(r"score mate 3 .* time (\d+)", "".join(lines))
        times += [int(found[1])] if found else []
    print(f"{len(times)} of {len(fens)} mates found, the slowest in {max(times, default=0)} ms")
    lines = list(engine.ask("ucinewgame\nposition startpos\ngo movetime 200", "bestmove"))
    print(lines[-2].partition(" pv")[0])
    engine.close()


def main() -> None:
    jobs = {job.__name__: job for job in [rules, perft, mates]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--yose", default="target/release/yose")
    parser.add_argument("--peer", default="/usr/games/fairy-stockfish")
    args = parser.parse_args()
    jobs[args.job]([args.yose, "uci"], [args.peer])


if __name__ == "__main__":
    main()
