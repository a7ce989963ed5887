"""Plays Phantom Go between Yose and OpenSpiel's information-set MCTS, at equal time for each try.

OpenSpiel referees. Yose holds one seat, and is told by `yose-observe` what OpenSpiel's own
observation holds: whether a refused point is occupied, and which stones were captured.

Needs the PyPI package open-spiel.
"""

import argparse
import math
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import pyspiel
from openspiel_rival import Rival

COLUMNS = "ABCDEFGHJKLMNOPQRST"
SEATS = "BW"


@dataclass
class Outcome:
    payoff: float
    """Yose's: 1, 0.5 or 0."""
    seconds: tuple[float, float]
    """The thinking time of Yose, then of OpenSpiel."""


class Yose:
    def __init__(self, path: str, seconds: float, seed: int) -> None:
        flags = ["--threads", "1", "--seconds", str(seconds), "--seed", str(seed)]
        self.process = subprocess.Popen(
            [path, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply: str = self.process.stdout.readline()
        self.process.stdout.readline()
        if not reply.startswith("="):
            raise RuntimeError(f"{command}: {reply or 'no reply'}")
        return reply[1:].strip()


def stones(state: Any, size: int) -> dict[str, str]:
    """The true board, which heads the state's text."""
    rows = [line.split() for line in str(state).splitlines()[2 : 2 + size]]
    return {
        f"{column}{number}": symbol
        for number, row in rows
        for column, symbol in zip(COLUMNS, row, strict=False)
        if symbol != "+"
    }


def observation(vertex: str, before: dict[str, str], after: dict[str, str], mine: bool) -> str:
    if vertex == "pass":
        return "pass"
    if before == after:
        reason = "occupied" if vertex in before else "illegal"
        return f"{vertex} {reason}" if mine else "refused"
    captured = ",".join(point for point in before if point not in after)
    return f"{vertex if mine else ''} played {f'captured {captured}' if captured else ''}"


def play(args: argparse.Namespace, number: int) -> Outcome:
    size, own, seed = args.size, number % 2, args.seed + number
    vertices = [f"{column}{row + 1}" for row in range(size) for column in COLUMNS[:size]] + ["pass"]
    # The default limit counts refused tries, and would cut most games short.
    settings = {"board_size": size, "komi": 7.5, "max_game_length": 20 * size * size}
    state = pyspiel.load_game("phantom_go", settings).new_initial_state()
    rival = Rival(state.get_game(), args.seconds, args.exploration, seed)
    yose = Yose(args.yose, args.seconds, seed)
    with yose.process:
        yose.ask(f"yose-variant phantom size={size} komi=7.5")
        yose.ask(f"yose-seat {SEATS[own]}")
        spent, passed, passes = [0.0, 0.0], False, 0
        refused: set[int] = set()
        while not state.is_terminal():
            mover, before, start = state.current_player(), stones(state, size), time.perf_counter()
            if mover == own:
                action = vertices.index(yose.ask(f"genmove {SEATS[own]}"))
                spent[0] += time.perf_counter() - start
            else:
                enemies = sum(symbol == "XO"[own] for symbol in before.values())
                action = rival.choose(state, enemies, passed, refused)
                spent[1] += time.perf_counter() - start - rival.unpaid
            passed = vertices[action] == "pass" if mover == own else passed
            state.apply_action(action)
            refused = refused | {action} if state.current_player() == mover else set()
            told = observation(vertices[action], before, stones(state, size), mover == own)
            yose.ask(f"yose-observe {SEATS[mover]} {told}")
            if not refused:
                passes = passes + 1 if vertices[action] == "pass" else 0
            # OpenSpiel lets a refused try part two passes. Here they end the game all the same.
            if passes == 2 and not state.is_terminal():
                state.apply_action(action)
    return Outcome((state.returns()[own] + 1) / 2, (spent[0], spent[1]))


def wilson(share: float, games: int) -> tuple[float, float]:
    """The 95% interval."""
    z = 1.96
    centre = share + z * z / (2 * games)
    reach = z * math.sqrt(share * (1 - share) / games + (z / (2 * games)) ** 2)
    return (centre - reach) / (1 + z * z / games), (centre + reach) / (1 + z * z / games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yose", help="the binary")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.1, help="for each try")
    parser.add_argument("--exploration", type=float, default=1.4, help="OpenSpiel's uct_c")
    parser.add_argument("--jobs", type=int, default=1, help="games at once")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        outcomes = list(pool.map(partial(play, args), range(args.games)))
    won, drawn, lost = (sum(game.payoff == payoff for game in outcomes) for payoff in (1, 0.5, 0))
    share = (won + drawn / 2) / args.games
    low, high = wilson(share, args.games)
    ours, theirs = (sum(game.seconds[side] for game in outcomes) / args.games for side in (0, 1))
    print(f"Yose against OpenSpiel: +{won} ={drawn} -{lost}, {share:.0%} [{low:.0%}, {high:.0%}]")
    print(f"Seconds of thought in a game: Yose {ours:.2f}, OpenSpiel {theirs:.2f}")


if __name__ == "__main__":
    main()
