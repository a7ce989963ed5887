#!/usr/bin/env python3
"""KataGo as a player of Coupon Go, for `yose match`. It takes the top coupon whenever that beats its
cost of passing, which it finds by a search with each colour to move.

It plays for points alone, and is told the komi that keeps the board even. A Yose without a net keeps
the game for it, and answers every command but `genmove`.

    coupon_katago.py --katago KATAGO --net NET --seconds 0.2
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from typing import Any

from gtp_pipe import Engine, started

CONFIG = """\
logToStderr = false
numAnalysisThreads = 1
numSearchThreadsPerAnalysisThread = 1
nnMaxBatchSize = 1
nnCacheSizePowerOfTwo = 17
nnMutexPoolSizePowerOfTwo = 10
reportAnalysisWinratesAs = BLACK
maxVisits = 1000000
ignorePreRootHistory = false
wideRootNoise = 0
winLossUtilityFactor = 0.2
staticScoreUtilityFactor = 0.3
dynamicScoreUtilityFactor = 1
fillDameBeforePass = true
"""
RULES = {"ko": "POSITIONAL", "tax": "NONE", "suicide": False, "friendlyPassOk": False}
# The komi stays while the lead is under this, so that KataGo's cache goes on serving.
EVEN = 3
MOST_KOMI = 150
# Those that a match needs.
COMMANDS = "name list_commands yose-variant yose-position yose-coupons play genmove quit"


class Rival:
    def __init__(self, keeper: Engine, katago: Engine, seconds: float) -> None:
        self.keeper, self.katago, self.seconds = keeper, katago, seconds
        self.komi = 0.5
        self.state: Any = None
        # The board when ko bans were last lifted, and the moves since.
        self.start: Any = None
        self.moves: list[list[str]] = []
        self.tell("yose-variant coupon")

    def tell(self, command: str) -> None:
        self.keeper.ask(command)
        before, self.state = self.state, json.loads(self.keeper.ask("yose-state"))
        name, *words = command.upper().split()
        if name == "PLAY" and all(self.state[it] == before[it] for it in ("coupons", "clean_up")):
            self.moves.append([words[0][0], words[1]])
        else:
            self.start, self.moves = self.state, []

    def search(self, colour: str, limit: dict[str, float], bonus: float = 0) -> Any:
        """With the other colour to move there is no ko ban, as after a coupon. Black gets the `bonus`."""
        is_mover = colour == self.state["to_move"]
        board, moves = (self.start, self.moves) if is_mover else (self.state, [])
        query = {
            "id": "turn",
            "boardXSize": board["size"][0],
            "boardYSize": board["size"][1],
            "initialStones": [[side, at] for side in "BW" for at in board["stones"][side]],
            "initialPlayer": moves[0][0] if moves else colour,
            "moves": moves,
            "komi": self.komi - bonus,
            "rules": RULES | {"scoring": "AREA" if self.state["clean_up"] else "TERRITORY"},
            "overrideSettings": limit,
        }
        self.katago.send(json.dumps(query))
        reply = json.loads(self.katago.line())
        if "rootInfo" not in reply:
            raise SystemExit(f"KataGo: {reply}")
        return reply

    def level(self, colour: str) -> None:
        for _ in range(3):
            lead = self.search(colour, {"maxVisits": 1})["rootInfo"]["scoreLead"]
            if abs(lead) < EVEN:
                return
            self.komi = max(0.5 - MOST_KOMI, min(self.komi + round(lead), MOST_KOMI - 0.5))

    def choose(self, colour: str) -> str:
        end, coupons = time.monotonic() + self.seconds, self.state["coupons"]
        self.level(colour)
        left = max(end - time.monotonic(), self.seconds / 2)
        limit = {"maxTime": left / 2 if coupons else left}
        own = self.search(colour, limit)
        move: str = min(own["moveInfos"], key=lambda info: info["order"])["move"]
        if not coupons:
            return move
        # The prisoners since the start are on no board, but they are in the first search's lead.
        taken = [it["captures"]["B"] - it["captures"]["W"] for it in (self.start, self.state)]
        handed = self.search("W" if colour == "B" else "B", limit, taken[1] - taken[0])
        change = own["rootInfo"]["scoreLead"] - handed["rootInfo"]["scoreLead"]
        cost = change if colour == "B" else -change
        return "coupon" if coupons[0] > cost or move == "pass" else move

    def answer(self, command: str) -> str:
        match command.split():
            case ["name"]:
                return "KataGo"
            case ["list_commands"]:
                return "\n".join(COMMANDS.split())
            case ["genmove", colour]:
                move = self.choose(colour[0].upper())
                self.tell(f"play {colour} {move}")
                return move
        self.tell(command)
        return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--katago", default="katago")
    parser.add_argument("--net", required=True)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each turn")
    parser.add_argument("--yose", default="yose")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "analysis.cfg"
        config.write_text(CONFIG, encoding="utf-8")
        analysis = [args.katago, "analysis", "-config", str(config), "-model", args.net]
        with started([args.yose, "--net", "none"]) as keeper, started(analysis) as katago:
            rival = Rival(keeper, katago, args.seconds)
            rival.level("B")
            while (command := input()) != "quit":
                print(f"= {rival.answer(command)}\n", flush=True)
    print("=\n")


if __name__ == "__main__":
    main()
