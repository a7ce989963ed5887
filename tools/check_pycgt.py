"""Compares `yose cgt` with pycgt on seeded random games: check_pycgt.py YOSE [COUNT]."""

import json
import random
import subprocess
import sys
from fractions import Fraction
from typing import Any

import pycgt

LEAVES = ["0", "0", "*", "*2", "^", "v", "1/2", "-3/4", *map(str, range(-4, 5))]


def tree(chance: random.Random, depth: int) -> str:
    if depth == 0 or chance.random() < 0.15:
        return chance.choice(LEAVES)
    sizes = chance.choices([0, 1, 2, 3], [1, 12, 6, 1], k=2)
    left, right = (",".join(tree(chance, depth - 1) for _ in range(size)) for size in sizes)
    return f"{{{left}|{right}}}"


def hot_tree(chance: random.Random, depth: int) -> str:
    """Most random games are numbers, which test little."""
    while True:
        text = tree(chance, depth)
        if not pycgt.is_number(pycgt.parse(text)) or chance.random() < 0.05:
            return text


def ask(yose: str, *arguments: str) -> Any:
    command = [yose, "cgt", "--json", *arguments]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def faults(yose: str, parts: list[str], tax: Fraction | None) -> list[str]:
    game = sum(map(pycgt.parse, parts), pycgt.ZERO)
    found = ask(yose, " + ".join(parts))
    expected = {
        "mean": pycgt.mean(game),
        "temperature": pycgt.temperature(game),
        "left_stop": pycgt.left_stop(game),
        "right_stop": pycgt.right_stop(game),
    }
    wrong = [field for field, value in expected.items() if Fraction(found[field]) != value]
    if pycgt.parse(found["canonical"]) != game:
        wrong.append("canonical")
    # At its very temperature a game keeps an infinitesimal, which pycgt drops.
    if tax is not None and tax != expected["temperature"]:
        cooled = ask(yose, " + ".join(parts), "--cool", str(tax))
        if pycgt.parse(cooled["canonical"]) != pycgt.cool(game, tax):
            wrong.append(f"cooled by {tax}")
    return wrong


def main() -> int:
    yose, count = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1000
    chance, failed = random.Random(1), 0
    for index in range(count):
        depths = [[3], [2, 1], [1, 1, 1]][index % 3]
        parts = [hot_tree(chance, depth) for depth in depths]
        # Cooling is slow in pycgt.
        tax = Fraction(2 * chance.randrange(16) + 1, 16) if index % 10 == 0 else None
        if wrong := faults(yose, parts, tax):
            print(" + ".join(parts), "differs in", ", ".join(wrong))
            failed += 1
    print(f"{count - failed} of {count} games agree with pycgt")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
