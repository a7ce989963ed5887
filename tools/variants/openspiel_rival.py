"""OpenSpiel's information-set MCTS, made able to play its own Phantom Go.

That game cannot draw a state from what a player knows, which the search needs, and only the
Python bot takes a function that does. This module supplies one. Its time is not charged to the bot.
"""

import contextlib
import itertools
import random
import sys
import time
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts


class TimeUpError(Exception):
    pass


class Rollouts:
    """Random rollouts by OpenSpiel's C++ bots, so that Python's speed counts for little."""

    def __init__(self, seed: int) -> None:
        self.bots = [pyspiel.make_uniform_random_bot(player, seed) for player in (0, 1)]

    def evaluate(self, state: Any) -> Any:
        return np.array(pyspiel.evaluate_bots(state.clone(), self.bots, 0))

    def prior(self, state: Any) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


def seen(state: Any) -> tuple[int, str]:
    """The mover, and the board as the mover sees it from A1 on."""
    size = state.get_game().get_parameters()["board_size"]
    rows = state.observation_string().splitlines()[:size]
    return state.current_player(), "".join(row.split()[1] for row in reversed(rows))


class Rival:
    def __init__(self, game: Any, seconds: float, exploration: float, seed: int) -> None:
        self.game, self.seconds, self.random = game, seconds, random.Random(seed)
        self.size: int = game.get_parameters()["board_size"]
        self.bot = ismcts.ISMCTSBot(
            game, Rollouts(seed), exploration, 10**9, random_state=np.random.RandomState(seed)
        )
        self.bot.get_state_key = seen
        # A refused try leads back to the same node, and the bot recurses once for each.
        sys.setrecursionlimit(1000 + game.max_game_length())
        self.unpaid = 0.0
        """The seconds that drawing states took in the last choice."""
        self.board: int = (1 << self.size**2) - 1
        self.left_edge = sum(1 << row * self.size for row in range(self.size))

    def choose(self, state: Any, enemies: int, passed: bool, refused: set[int]) -> int:
        """A try, given how many stones the enemy has and whether it has just passed.

        The game goes on offering a point that it `refused` as suicide or ko. That is not repeated.
        """
        start, samples, self.unpaid = time.perf_counter(), itertools.count(), 0.0

        def resample(root: Any, _player: int) -> Any:
            now = time.perf_counter()
            if next(samples) >= 2 and now - start - self.unpaid > self.seconds:
                raise TimeUpError
            sample = self.imagine(root, enemies, passed)
            self.unpaid += time.perf_counter() - now
            return sample

        self.bot.set_resampler(resample)
        self.bot.reset()
        with contextlib.suppress(TimeUpError):
            self.bot.run_search(state)
        root = self.bot.lookup_node(state)
        # With few visits, the mean tells more than the count alone.
        children = root.child_info.items() if root else []
        merit = {action: (child.visits, child.value()) for action, child in children}
        actions: list[int] = [action for action in state.legal_actions() if action not in refused]
        self.random.shuffle(actions)
        return max(actions, key=lambda action: merit.get(action, (0, 0)))

    def grow(self, points: int) -> int:
        sideways = (points & ~self.left_edge) >> 1 | (points << 1 & ~self.left_edge)
        grown: int = points | sideways | points << self.size | points >> self.size
        return grown & self.board

    def breathes(self, stones: int, empty: int) -> bool:
        alive = stones & self.grow(empty)
        while alive != (grown := self.grow(alive) & stones):
            alive = grown
        return alive == stones

    def imagine(self, state: Any, enemies: int, passed: bool) -> Any:
        """A state that looks like `state` to its mover, with the unseen stones at random."""
        mover, board = seen(state)
        own, found, unseen = (
            [point for point, symbol in enumerate(board) if symbol == kind]
            for kind in ("XO"[mover], "OX"[mover], "+")
        )
        ours, theirs = (sum(1 << point for point in points) for points in (own, found))
        other = list(found)
        self.random.shuffle(unseen)
        for point in unseen:
            if len(other) >= enemies:
                break
            empty = self.board & ~(ours | theirs | 1 << point)
            if self.breathes(ours, empty) and self.breathes(theirs | 1 << point, empty):
                theirs |= 1 << point
                other.append(point)
        # The moves, last first; the side with fewer stones passes at the start.
        skip = self.size**2
        pairs = itertools.zip_longest([skip] * (passed and bool(own)) + other, own, fillvalue=skip)
        moves = [move for pair in pairs for move in pair]
        while moves and moves[-1] == skip:
            moves.pop()
        moves += [skip] * (len(moves) % 2 != mover)
        sample = self.game.new_initial_state()
        for move in [*reversed(moves), *found]:
            sample.apply_action(move)
        return sample
