#!/usr/bin/env python3
"""Compares the referee's rulings on generated xiangqi repetitions with pyffish's.

xiangqi_chases.py YOSE [--count N] [--chases N] [--seed N]
"""

import argparse
import collections
import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator

import pyffish

GAME = "xiangqi"
# The points of the first player's pieces that cannot go everywhere, as files and ranks from 0.
HOMES = {
    "K": [(file, rank) for file in (3, 4, 5) for rank in (0, 1, 2)],
    "A": [(3, 0), (5, 0), (4, 1), (3, 2), (5, 2)],
    "B": [(2, 0), (6, 0), (0, 2), (4, 2), (8, 2), (2, 4), (6, 4)],
    "P": [(f, r) for f in range(9) for r in range(3, 10) if r > 4 or f % 2 == 0],
}
ANYWHERE = [(file, rank) for file in range(9) for rank in range(10)]
ARMY = "RRNNCCAABBPPP"


class Referee:
    """Yose over GTP."""

    def __init__(self, path: str) -> None:
        command = [path, "--variant", GAME, "--net", "none"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, command: str) -> str | None:
        """The answer, or None if the command fails."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = "".join(iter(self.process.stdout.readline, "\n"))
        return reply[1:].strip() if reply.startswith("=") else None

    def moves(self, fen: str, played: list[str]) -> list[str]:
        """The legal moves after some are played; none if the position or one of those is illegal."""
        seats = "BW" if " w " in fen else "WB"
        tries = [f"yose-try {seats[ply % 2]} {move}" for ply, move in enumerate(played)]
        if any(self.ask(command) is None for command in [f"yose-position {fen}", *tries]):
            return []
        return (self.ask("yose-actions") or "").split()

    def targets(self) -> set[str]:
        """The points that the last mover could go to, given another move."""
        board, side = json.loads(self.ask("yose-state") or "")["fen"].split()[:2]
        fen = f"{board} {'b' if side == 'w' else 'w'} - - 0 1"
        return {ends(move)[1] for move in self.moves(fen, [])}

    def ruling(self, fen: str, moves: list[str]) -> tuple[str, str] | None:
        """The winner, or =, and the cause; None unless the last move, and no other, ends the game."""
        if not self.moves(fen, moves[:-1]):
            return None
        self.ask(f"yose-try {'W' if ' w ' in fen else 'B'} {moves[-1]}")
        ending = json.loads(self.ask("yose-state") or "")["ending"]
        if ending is None:
            return None
        return (self.ask("final_score") or "")[0].replace("0", "="), ending


def position(chooser: random.Random) -> str:
    board: dict[tuple[int, int], str] = {}
    for is_first in (True, False):
        for letter in ["K", *chooser.sample(ARMY, chooser.randint(3, len(ARMY)))]:
            file, rank = chooser.choice(HOMES.get(letter, ANYWHERE))
            if is_first:
                board.setdefault((file, rank), letter)
            else:
                board[file, 9 - rank] = board.get((file, 9 - rank), letter.lower())
    rows = ["".join(board.get((f, r), ".") for f in range(9)) for r in reversed(range(10))]
    text = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
    return f"{text} {chooser.choice('wb')} - - 0 1"


def ends(move: str) -> list[str]:
    return re.findall(r"\D\d+", move)


def back(move: str) -> str:
    return "".join(reversed(ends(move)))


def cycles(chooser: random.Random, referee: Referee) -> Iterator[tuple[str, list[str]]]:
    """Cycles to try: each side moves there and back, with one piece or with two. Most replies
    move a piece that is attacked, as few other cycles are chases."""
    while True:
        fen = position(chooser)
        first = referee.moves(fen, [])
        for move in chooser.sample(first, min(len(first), 10)):
            replies = referee.moves(fen, [move])
            attacked = referee.targets()
            flights = [reply for reply in replies if ends(reply)[0] in attacked]
            others = chooser.sample(replies, min(len(replies), 1))
            for reply in chooser.sample(flights, min(len(flights), 8)) + others:
                out = [move, reply]
                if chooser.random() < 0.1:
                    out += [chooser.choice(first), chooser.choice(replies)]
                    yield fen, out + [back(out[index]) for index in (2, 3, 0, 1)]
                else:
                    yield fen, out + [back(move), back(reply)]


def peers_winner(fen: str, moves: list[str]) -> str:
    is_over, value = pyffish.is_optional_game_end(GAME, fen, moves)
    seats = "BW" if " w " in fen else "WB"
    return "nobody" if not is_over else "=" if value == 0 else seats[value < 0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yose")
    parser.add_argument("--count", type=int, default=2000, help="the least repetitions")
    parser.add_argument("--chases", type=int, default=300, help="the least chases among them")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    referee, wrong = Referee(args.yose), 0
    endings: collections.Counter[str] = collections.Counter()
    for fen, cycle in cycles(random.Random(args.seed), referee):
        ruling = referee.ruling(fen, 2 * cycle)
        if ruling is None or ruling[1] == "repetition" and endings.total() >= args.count:
            continue
        endings[ruling[1]] += 1
        if (expected := peers_winner(fen, 2 * cycle)) != ruling[0]:
            print(f"{expected} | {fen} | {' '.join(cycle)} | but Yose has {ruling}")
            wrong += 1
        if endings.total() >= args.count and endings["perpetual chase"] >= args.chases:
            break
    print(f"{endings.total()} repetitions, {wrong} ruled differently: {dict(endings)}")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
