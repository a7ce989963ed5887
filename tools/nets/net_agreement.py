#!/usr/bin/env python3
"""Compares Yose's `kata-raw-nn` with KataGo's, on the same net and positions.

Three positions in four come from game records. The rest are played by sampling the net's policy,
on other boards and to the very end. Rules, komi and symmetry vary. The exit status is 1 if any
kernels miss the limits.
"""

import argparse
import json
import lzma
import math
import random
import re
import sys
from dataclasses import dataclass, field
from statistics import fmean

from net_engines import Engine, katago_command, started

COLUMNS = "ABCDEFGHJKLMNOPQRST"
RULES = ["chinese-ogs", "japanese", "tromp-taylor", "aga", "new-zealand"]
RULES += ["aga-button", "stone-scoring", "ancient-territory"]
OTHER_BOARDS = [(7, 7), (9, 9), (7, 11), (12, 5), (11, 11)]


@dataclass
class Case:
    """The commands that reach a position, and the symmetry to judge it in."""

    board: tuple[int, int]
    commands: list[str] = field(default_factory=list)
    symmetry: int = 0


@dataclass
class Output:
    """A reply to `kata-raw-nn`. The policy ends with the pass, and is NaN at illegal moves."""

    win: float
    lead: float
    policy: list[float]
    ownership: list[float]


def judge(engine: Engine, symmetry: int) -> Output:
    """Asks for the net's outputs in the current position."""
    fields: dict[str, list[float]] = {}
    values: list[float] = []
    for word in engine.ask(f"kata-raw-nn {symmetry}").split():
        try:
            values.append(float(word))
        except ValueError:
            values = fields.setdefault(word, [])
    policy = fields["policy"] + fields["policyPass"]
    return Output(fields["whiteWin"][0], fields["whiteLead"][0], policy, fields["whiteOwnership"])


def opening(board: tuple[int, int], chance: random.Random) -> Case:
    """An empty board under random rules."""
    komi = chance.choice([7.5, 7, 6.5, 6, 0.5, -3.5])
    commands = ["clear_board", f"kata-set-rules {chance.choice(RULES)}", f"komi {komi}"]
    return Case(board, [f"boardsize {board[0]} {board[1]}", *commands], chance.randrange(8))


def recorded(game: str, size: int, chance: random.Random) -> Case:
    """A random moment of a record."""

    def vertex(point: str) -> str:
        if point in ("", "tt"):
            return "pass"
        return f"{COLUMNS[ord(point[0]) - ord('a')]}{size - (ord(point[1]) - ord('a'))}"

    case = opening((size, size), chance)
    if handicap := re.search(r"AB((?:\[\w\w\]){2,})", game):
        stones = map(vertex, re.findall(r"\w\w", handicap[1]))
        case.commands.append(f"set_free_handicap {' '.join(stones)}")
    moves = re.findall(r";([BW])\[(\w*)\]", game)
    played = moves[: chance.randint(0, len(moves))]
    case.commands += [f"play {colour} {vertex(point)}" for colour, point in played]
    return case


def sampled(engine: Engine, chance: random.Random) -> Case:
    """A game of the net's policy, stopped at random or after one or two passes."""
    width, height = board = chance.choice(OTHER_BOARDS)
    case = opening(board, chance)
    for command in case.commands:
        engine.ask(command)
    names = [f"{COLUMNS[x]}{y}" for y in range(height, 0, -1) for x in range(width)] + ["pass"]
    passes, last_pass = 0, chance.choice([1, 2])
    for turn in range(chance.randint(1, 2 * width * height)):
        weights = [0 if math.isnan(weight) else weight for weight in judge(engine, 0).policy]
        (move,) = chance.choices(names, weights)
        case.commands.append(f"play {'BW'[turn % 2]} {move}")
        engine.ask(case.commands[-1])
        passes = passes + 1 if move == "pass" else 0
        if passes == last_pass:
            break
    return case


def make_cases(options: argparse.Namespace) -> list[Case]:
    """The positions, sorted by board because KataGo is slow to change it."""
    chance = random.Random(options.seed)
    games: dict[int, list[str]] = {9: [], 13: [], 19: []}
    with lzma.open(options.games, "rt", encoding="utf-8") as lines:
        for game, _ in zip(lines, range(10_000), strict=False):
            if (found := re.search(r"SZ\[(9|13|19)\]", game)) and "AW[" not in game:
                games[int(found[1])].append(game)
    cases = []
    with started([options.yose, "gtp", "--net", options.sampler or options.net]) as engine:
        for index in range(options.positions):
            if size := [19, 9, 0, 19, 13, 19, 0, 19][index % 8]:
                cases.append(recorded(chance.choice(games[size]), size, chance))
            else:
                cases.append(sampled(engine, chance))
    return sorted(cases, key=lambda case: case.board)


def outputs(command: list[str], cases: list[Case], quiet: bool = False) -> list[Output]:
    """One engine's outputs for all the cases."""
    found = []
    with started(command, quiet) as engine:
        for case in cases:
            for step in case.commands:
                engine.ask(step)
            found.append(judge(engine, case.symmetry))
    return found


def errors(ours: Output, theirs: Output) -> dict[str, float]:
    """How two outputs differ. A move that only one finds legal counts as total disagreement."""
    pairs = list(zip(ours.policy, theirs.policy, strict=True))
    same_moves = all(math.isnan(a) == math.isnan(b) for a, b in pairs)
    distance = sum(abs(a - b) for a, b in pairs if not math.isnan(a)) / 2
    owners = zip(ours.ownership, theirs.ownership, strict=True)
    return {
        "policy": distance if same_moves else 1.0,
        "win": abs(ours.win - theirs.win),
        "lead": abs(ours.lead - theirs.lead),
        "ownership": fmean(abs(a - b) for a, b in owners),
    }


def main() -> int:
    """Prints a line of JSON for each choice of kernels."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", help="a KataGo model file")
    parser.add_argument("--katago", help="KataGo's binary; without it, Yose's floats are right")
    parser.add_argument("--games", required=True, help="an .sgf.xz file with one game a line")
    parser.add_argument("--yose", default="target/release/yose")
    parser.add_argument("--kernels", nargs="+", default=["f32", "auto"])
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--sampler", help="a quicker net to play the sampled games")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    cases = make_cases(options)
    yose = [options.yose, "gtp", "--net", options.net, "--kernels"]
    if options.katago:
        with katago_command(options.katago, "gtp", options.net) as command:
            expected = outputs(command, cases, quiet=True)
    else:
        expected = outputs([*yose, "f32"], cases)
    status = 0
    for kernels in options.kernels:
        found = outputs([*yose, kernels], cases)
        rows = list(map(errors, found, expected))
        mean = {name: fmean(row[name] for row in rows) for name in rows[0]}
        worst = {name: max(row[name] for row in rows) for name in rows[0]}
        shown = {name: f"{mean[name]:.2g} (worst {worst[name]:.2g})" for name in mean}
        print(json.dumps({"kernels": kernels, "positions": len(cases), **shown}), flush=True)
        limit = 0.001 if kernels.endswith(("f32", "plain")) else 0.03
        if mean["policy"] >= limit or mean["win"] >= 0.01 or mean["lead"] >= 0.3:
            status = 1
        if worst["policy"] >= limit:
            case, _ = max(zip(cases, rows, strict=True), key=lambda pair: pair[1]["policy"])
            print("the worst position:", "; ".join(case.commands), file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
