#!/usr/bin/env python3
"""Makes boards of corridors in the manner of Berlekamp and Wolfe, and has an engine play them.

Every move on such a board gains at most a point. The komi leaves the side to move half a point
ahead with perfect play, so the last point decides. Yose's exact solver plays the losing side, and
the first move that gives the win away ends a game.

    corridors.py --boards 30 -- yose --playouts 1
    corridors.py --boards 30 -- katago gtp -model NET -config FILE
"""

import argparse
import json
import random
import subprocess
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

SIZE = 13
# Black's wall fills the columns to the left of this one, and White's the rest.
BORDER = 7
# A board on which more first moves win is too easy.
MOST_WINS = 4
LETTERS = "ABCDEFGHJKLMN"

Stones = dict[tuple[int, int], str]


def board(chance: random.Random) -> Stones:
    """Two walls with two eyes each. Each other row has a corridor, which may end in enemy stones."""
    stones = {(x, y): "B" if x < BORDER else "W" for x in range(SIZE) for y in range(SIZE)}
    for x in (1, 3, SIZE - 2, SIZE - 4):
        del stones[x, SIZE - 1]
    for y in range(SIZE - 2):
        enemy, columns = (
            ("W", range(BORDER - 1, 0, -1)) if y % 2 else ("B", range(BORDER, SIZE - 1))
        )
        captives = chance.choice([0, 1, 1, 1, 1, 2, 3])
        empty = chance.randint(1 if captives == 1 else 2, len(columns) - captives)
        for x in columns[:empty]:
            del stones[x, y]
        for x in columns[empty : empty + captives]:
            stones[x, y] = enemy
    return stones


@dataclass
class Game:
    stones: Stones
    komi: float
    moves: list[tuple[str, str]]

    def sgf(self, header: str = "") -> str:
        def name(x: int, y: int) -> str:
            return f"[{chr(97 + x)}{chr(96 + SIZE - y)}]"

        text = f"(;SZ[{SIZE}]RU[Japanese]KM[{self.komi}]{header}PL[B]"
        for colour in "BW":
            text += f"A{colour}" + "".join(
                name(*at) for at, c in self.stones.items() if c == colour
            )
        for colour, move in self.moves:
            point = "[]" if move == "PASS" else name(LETTERS.index(move[0]), int(move[1:]) - 1)
            text += f";{colour}{point}"
        return text + ")"

    def solve(self, yose: str) -> Any:
        command = [yose, "endgame", "-", "--json", "--net", "none", "--threads", "1"]
        done = subprocess.run(command, input=self.sgf(), text=True, capture_output=True, check=True)
        answer = json.loads(done.stdout)
        if answer["certainty"] != "exact":
            raise ValueError(f"no exact answer for {self.sgf()}")
        return answer


class Engine:
    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        )

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = "".join(iter(self.line, "\n"))
        if not reply.startswith("="):
            raise ValueError(f"{command}: {reply}")
        return reply[1:].strip()

    def line(self) -> str:
        assert self.process.stdout
        if not (line := self.process.stdout.readline()):
            raise ValueError("the engine has stopped")
        return str(line)


def first_mistake(game: Game, engine: Engine, yose: str) -> str | None:
    """Plays Black's moves by the engine while a move still gains something."""
    stones = " ".join(f"{colour} {LETTERS[x]}{y + 1}" for (x, y), colour in game.stones.items())
    for command in [f"boardsize {SIZE}", "kata-set-rules japanese", f"komi {game.komi}"]:
        engine.ask(command)
    engine.ask(f"set_position {stones}")
    while True:
        move = engine.ask("genmove b").upper()
        if move == "RESIGN":
            return "resigns"
        game.moves.append(("B", move))
        answer = game.solve(yose)
        if Fraction(answer["play"]["value"]) < 0:
            return f"move {len(game.moves)}, {move}"
        if Fraction(answer["temperature"]) == 0:
            return None
        game.moves.append(("W", answer["play"]["best"][0].upper()))
        engine.ask(f"play w {game.moves[-1][1]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engine", nargs="+", help="a GTP engine that takes KataGo's set_position")
    parser.add_argument("--yose", default="target/release/yose")
    parser.add_argument("--boards", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder for the games")
    args = parser.parse_args()
    chance, engine, played, lost = random.Random(args.seed), Engine(args.engine), 0, 0
    while played < args.boards:
        game = Game(board(chance), 0.0, [])
        answer = game.solve(args.yose)
        if len(answer["play"]["best"]) > MOST_WINS:
            continue
        game.komi = float(Fraction(answer["play"]["value"])) - 0.5
        mistake = first_mistake(game, engine, args.yose)
        played, lost = played + 1, lost + (mistake is not None)
        wins = len(answer["play"]["best"])
        print(f"{played}: {wins} winning first moves; {'lost by ' + mistake if mistake else 'won'}")
        if args.out:
            (args.out / f"{played}.sgf").write_text(game.sgf())
    print(f"{lost} of {played} lost from the winning side")
    engine.ask("quit")


if __name__ == "__main__":
    main()
