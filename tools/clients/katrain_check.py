"""Drives `yose analysis` with KaTrain's own engine class and game tree, as its window does."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

HOME = tempfile.TemporaryDirectory()
os.environ.update(KIVY_HOME=HOME.name, KIVY_NO_ARGS="1", KIVY_NO_CONSOLELOG="1")

from katrain.core.constants import OUTPUT_ERROR
from katrain.core.engine import KataGoEngine
from katrain.core.game_node import GameNode
from pysgf import Move


class Window:
    """What the engine class needs of KaTrain's window: a place for its messages."""

    def __init__(self) -> None:
        self.errors: list[str] = []

    def log(self, message: object, level: int) -> None:
        if level == OUTPUT_ERROR:
            self.errors.append(str(message))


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


def main() -> None:
    model = Path(HOME.name, "none.bin.gz")
    model.touch()
    window = Window()
    settings = {
        "katago": sys.argv[1],
        "model": str(model),
        "config": "katrain/KataGo/analysis_config.cfg",
        "max_visits": 300,
        "fast_visits": 25,
        "max_time": 8.0,
        "wide_root_noise": 0.04,
        "_enable_ownership": True,
        "allow_recovery": False,
    }
    engine = KataGoEngine(window, settings)
    try:
        node = check_review(engine)
        check_local_questions(engine, node)
        check_pondering(engine, node)
        assert not window.errors, window.errors
    finally:
        engine.shutdown()
    print("KaTrain's engine class reviewed a game, asked local questions and pondered")


if __name__ == "__main__":
    main()
