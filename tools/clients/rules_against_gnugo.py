"""Replays real records in Yose and GNU Go, and compares stones, prisoners and legal moves.

Each engine reads the SGF itself. The positions compared are mostly those of ko fights.
"""

import argparse
import itertools
import lzma
import random
import re
import tempfile
from pathlib import Path

from gtp_pipe import Engine, started

MOVE = re.compile(r";([BW])\[([a-t]{2})?\]")


def board(engine: Engine) -> list[object]:
    return [
        (engine.vertices(f"list_stones {colour}"), engine.ask(f"captures {colour}"))
        for colour in "bw"
    ]


def moves_to_compare(moves: list[tuple[str, str]], chance: random.Random) -> set[int]:
    """Move numbers: a few at random, and the reply to each stone on a point used before."""
    seen: set[str] = set()
    numbers = set(chance.sample(range(1, len(moves) + 1), min(3, len(moves))))
    for number, (_, point) in enumerate(moves[:-1], start=1):
        if point in seen:
            numbers.add(number + 1)
        seen.add(point)
    return numbers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yose")
    parser.add_argument("gnugo")
    parser.add_argument("records", type=Path, help="an xz file with one game to a line")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--step", type=int, default=1, help="take every so-manyth game")
    args = parser.parse_args()

    chance = random.Random(1)
    games = positions = kos = 0
    with (
        lzma.open(args.records, "rt") as lines,
        tempfile.TemporaryDirectory() as folder,
        started([args.yose, "--rules", "japanese"]) as yose,
        started([args.gnugo, "--mode", "gtp", "--japanese-rules"]) as gnugo,
    ):
        file = Path(folder, "game.sgf")
        for line in itertools.islice(lines, 0, args.games * args.step, args.step):
            file.write_text(line)
            moves = MOVE.findall(line)
            for number in sorted(moves_to_compare(moves, chance)) + [len(moves) + 1]:
                for engine in (yose, gnugo):
                    engine.ask(f"loadsgf {file} {number}")
                place = f"game {games * args.step + 1}, before move {number}"
                if board(yose) != board(gnugo):
                    raise SystemExit(f"{place}: the boards differ")
                positions += 1
                # GNU Go knows no end of the game, after which Yose offers no moves.
                if number > len(moves) or not yose.ask("yose-actions"):
                    continue
                colour = moves[number - 1][0]
                differences = yose.vertices("yose-actions") ^ gnugo.vertices(f"all_legal {colour}")
                if differences:
                    raise SystemExit(f"{place}: only one engine allows {sorted(differences)}")
                gnugo.ask(f"play {colour} pass")
                kos += bool(gnugo.vertices(f"all_legal {colour}") - yose.vertices("yose-actions"))
            games += 1
    print(f"Yose and GNU Go agree in {positions} positions of {games} games, {kos} with a ko")
    if games < args.games or not kos:
        raise SystemExit("too few games, or none with a ko")


if __name__ == "__main__":
    main()
