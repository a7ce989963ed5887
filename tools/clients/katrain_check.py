"""Drives `yose analysis` with KaTrain's own engine class, game tree and opponents.

The arguments are the engine and, if it needs one, its net. So KataGo can take the same check.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

HOME = tempfile.TemporaryDirectory()
os.environ.update(KIVY_HOME=HOME.name, KIVY_NO_ARGS="1", KIVY_LOG_MODE="PYTHON")

import katrain
import random_human
from katrain.core.ai import STRATEGY_REGISTRY, generate_ai_move
from katrain.core.constants import AI_HUMAN, AI_PRO, OUTPUT_ERROR
from katrain.core.engine import KataGoEngine
from katrain.core.game import Game
from katrain.core.game_node import GameNode
from pysgf import Move

HUMANS = [AI_HUMAN, AI_PRO]


class Window:
    """What those need of KaTrain's window: a place for its messages."""

    def __init__(self) -> None:
        self.errors: list[str] = []

    def log(self, message: object, level: int) -> None:
        # It complains so of any human policy that is not for 19x19.
        if level == OUTPUT_ERROR and "!= 362" not in str(message):
            self.errors.append(str(message))

    def config(self, name: str) -> None:
        """Every setting is left out."""

    def update_state(self) -> None:
        """Nothing is drawn."""


def wait_until(what: str, is_true: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not is_true():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


def check_review(engine: Any) -> Any:
    """Queues a whole opening at once, in which White only passes. Returns its last node."""
    nodes = [GameNode(properties={"SZ": 9, "KM": 6.5, "RU": "nz"})]
    for vertex in ["E5", "pass", "C3", "pass", "G7", "pass", "C7", "pass", "G3"]:
        nodes.append(nodes[-1].play(Move.from_gtp(vertex, player=nodes[-1].next_player)))
    for node in nodes:
        node.analyze(engine)
    wait_until("the review", lambda: all(node.analysis_complete for node in nodes))
    for node in nodes[-2:]:
        assert node.score > 10 and node.winrate > 0.7, "the figures are Black's"
        assert len(node.ownership) == 81 and node.ownership[40] > 0.3
        assert len(node.policy) == 82 and node.policy[40] == -1
        assert node.candidate_moves[0]["pointsLost"] is not None
    return nodes[-1]


def check_local_questions(engine: Any, node: Any) -> None:
    replies: list[Any] = []

    def keep(reply: Any, is_partial: bool = False) -> None:
        if not is_partial:
            replies.append(reply)

    engine.request_analysis(node, keep, region_of_interest=[0, 1, 0, 1])
    wait_until("the region", lambda: replies)
    assert {info["move"] for info in replies.pop()["moveInfos"]} <= {"A1", "A2", "B1", "B2", "pass"}

    engine.request_analysis(node, keep, keep, next_move=Move.from_gtp("E5", player="W"))
    wait_until("the refusal", lambda: replies)
    assert "Illegal move" in replies.pop()["error"]


def check_pondering(engine: Any, node: Any) -> None:
    node.analyze(engine, ponder=True, time_limit=False)
    wait_until("more visits", lambda: node.root_visits > 1000)
    child = node.play(Move.from_gtp("E3", player="W"))
    child.analyze(engine)
    wait_until("a query during pondering", lambda: child.analysis_complete)
    engine.stop_pondering()
    wait_until("the end of pondering", engine.is_idle)


def check_opponents(window: Window, engine: Any, names: list[str], falls_back: bool) -> None:
    """Each plays both sides for a few moves. Without a human net, two fall back on the policy."""
    usual = json.loads(Path(katrain.__file__).with_name("config.json").read_bytes())["ai"]
    for name in names:
        properties = {"SZ": 9, "KM": 6.5, "RU": "japanese"}
        game = Game(window, engine, move_tree=GameNode(properties=properties))
        for _ in range(4):
            wait_until("the analysis", partial(getattr, game.current_node, "analysis_complete"))
            move, node = generate_ai_move(game, name, usual.get(name, usual["ai:simple"]))
            assert node is game.current_node, f"{name} did not move"
            # A net with random weights may pass at any time.
            assert not move.is_pass or name in HUMANS, f"{name} passed"
            assert ("Falling back" in node.ai_thoughts) == falls_back, node.ai_thoughts
        wait_until("the last analysis", engine.is_idle)
        assert bool(window.errors) == falls_back, (name, window.errors)
        window.errors.clear()


@contextmanager
def started(window: Window, **more: object) -> Iterator[Any]:
    model = Path(HOME.name, "none.bin.gz")
    model.touch()
    settings = {
        "katago": sys.argv[1],
        "model": sys.argv[2] if len(sys.argv) > 2 else str(model),
        "config": "katrain/KataGo/analysis_config.cfg",
        "max_visits": 300,
        "fast_visits": 25,
        "max_time": 8.0,
        "wide_root_noise": 0.04,
        "_enable_ownership": True,
        "allow_recovery": False,
    }
    engine = KataGoEngine(window, settings | more)
    try:
        yield engine
    finally:
        engine.shutdown()


def main() -> None:
    window, human = Window(), Path(HOME.name, "human.bin")
    random_human.write(human)
    with started(window, max_visits=20, humanlike_model=str(human)) as engine:
        check_opponents(window, engine, list(STRATEGY_REGISTRY), falls_back=False)
    with started(window, max_visits=20) as engine:
        check_opponents(window, engine, HUMANS, falls_back=True)
    print(f"KaTrain's {len(STRATEGY_REGISTRY)} opponents played", flush=True)
    with started(window) as engine:
        node = check_review(engine)
        check_local_questions(engine, node)
        check_pondering(engine, node)
        assert not window.errors, window.errors
    print("KaTrain's engine class reviewed a game, asked local questions and pondered")


if __name__ == "__main__":
    main()
