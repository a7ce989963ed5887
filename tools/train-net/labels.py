"""Reads the files of labelled positions that `label/sheet.rs` describes, and deals out batches."""

import functools
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from model import GLOBALS, Inputs
from numpy.typing import NDArray
from torch import Tensor

FORMAT = b"yose labels, format 4  \n"
ILLEGAL = 255
# How many chunks the positions of one batch come from.
CHUNKS_DRAWN = 64


class Board(NamedTuple):
    width: int
    height: int
    # For each point of its labels.
    hints: int = 0

    @property
    def area(self) -> int:
        return self.width * self.height

    def input_fields(self) -> list[int]:
        """Their lengths in bytes."""
        return [4 * self.area, self.area, self.area, 4 * GLOBALS]

    def fields(self) -> list[int]:
        """With the inputs as one."""
        maps = self.area + 1, self.area + 1, self.area, self.hints * self.area
        return [sum(self.input_fields()), 12, 2, 1, *maps]


class Chunk(NamedTuple):
    board: Board
    rows: NDArray[np.uint8]

    def is_paired(self, places: NDArray[np.int64]) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self.rows[places, sum(self.board.fields()[:3])] != 0
        return found


class Batch(NamedTuple):
    inputs: Inputs
    legal: Tensor
    # The teacher's, as logarithms.
    policy: Tensor
    optimistic: Tensor
    # True at the professional's move, if there is one.
    played: Tensor
    # For every two positions, whether they are one board with each colour to move.
    is_pair: Tensor
    ownership: Tensor
    win: Tensor
    lead: Tensor
    deviation: Tensor
    # A row for each point of each position.
    hints: Tensor


def read(path: Path) -> Chunk:
    with path.open("rb") as file:
        header = file.read(len(FORMAT) + 12)
    if not header.startswith(FORMAT):
        raise SystemExit(f"{path}: not a file of labels in format 4")
    board = Board(*(int(each) for each in np.frombuffer(header, "<u4", 3, len(FORMAT))))
    rows = np.fromfile(path, np.uint8, offset=len(header))
    return Chunk(board, rows.reshape(-1, sum(board.fields())))


def numbers(field: Tensor, kind: torch.dtype) -> Tensor:
    return field.clone(memory_format=torch.contiguous_format).view(kind)


@functools.cache
def orders(board: Board, device: torch.device) -> Tensor:
    """For each of the eight symmetries, where each point and the pass come from."""
    grid = np.arange(board.area).reshape(board.height, board.width)
    flips = [grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]]
    turns = [flip.T if board.width == board.height else flip for flip in flips]
    return torch.tensor(np.stack([np.append(each, grid.size) for each in flips + turns])).to(device)


def inputs(board: Board, rows: Tensor, kind: torch.dtype, order: Tensor | None = None) -> Inputs:
    planes, chains, groups, settings = rows.split(board.input_fields(), 1)
    points = torch.cat([planes.unflatten(1, (-1, 4)), chains[..., None], groups[..., None]], 2)
    if order is not None:
        points = points.gather(1, order[:, :-1, None].expand_as(points))
    bits = points[..., :4, None] >> torch.arange(8, dtype=torch.uint8, device=rows.device) & 1
    return Inputs(
        planes=bits.to(kind).reshape(len(rows), board.height, board.width, 32),
        segments=points[..., 4:].permute(2, 0, 1).contiguous(),
        settings=numbers(settings, torch.float32),
    )


def batch(board: Board, rows: Tensor, symmetries: Tensor, kind: torch.dtype) -> Batch:
    """The rows, each turned by its symmetry."""
    order = orders(board, rows.device)[symmetries]
    given, values, played, paired, *maps = rows.split(board.fields(), 1)
    policy, optimistic, ownership, hints = maps
    places = order[:, :-1] + board.area * torch.arange(len(rows), device=rows.device)[:, None]
    hints = hints.reshape(places.numel(), board.hints).index_select(0, places.flatten())
    policy = policy.gather(1, order)
    win, lead, deviation = numbers(values, torch.float32).T.contiguous()
    return Batch(
        inputs=inputs(board, given, kind, order),
        legal=policy != ILLEGAL,
        policy=policy / -16,
        optimistic=optimistic.gather(1, order) / -16,
        played=order == numbers(played, torch.int16),
        is_pair=paired[::2, 0] != 0,
        ownership=ownership.gather(1, order[:, :-1]).view(torch.int8) / 127,
        win=win,
        lead=lead,
        deviation=deviation,
        hints=hints.view(torch.int8).float(),
    )


class Window:
    """The newest chunks in a folder. Each costs about the same, and gets the same share of steps."""

    def __init__(self, folder: Path, most: int) -> None:
        self.folder, self.most = folder, most
        self.chunks: dict[Path, Chunk] = {}
        self.boards: list[Board] = []
        self.by_board: defaultdict[Board, list[Chunk]] = defaultdict(list)

    def refresh(self) -> None:
        newest = sorted(self.folder.glob("*.labels"))[-self.most :]
        self.chunks = {path: self.chunks.get(path) or read(path) for path in newest}
        self.boards = [chunk.board for chunk in self.chunks.values()]
        self.by_board.clear()
        for chunk in self.chunks.values():
            self.by_board[chunk.board].append(chunk)

    def positions(self) -> int:
        return sum(len(chunk.rows) for chunk in self.chunks.values())

    def draw(self, points: int, random: np.random.Generator) -> Chunk:
        """Positions on one board, with about so many points in all. They come in twos, and the
        first of a pair has the second after it."""
        board = self.boards[random.integers(len(self.boards))]
        chunks, drawn = self.by_board[board], list[NDArray[np.uint8]]()
        twos = max(points // max(board.area, 64) // 2, 1)
        for share in range(CHUNKS_DRAWN):
            chunk = chunks[random.integers(len(chunks))]
            places = random.integers(len(chunk.rows), size=((twos + share) // CHUNKS_DRAWN, 2))
            places[:, 1] = np.where(chunk.is_paired(places[:, 0]), places[:, 0] + 1, places[:, 1])
            drawn.append(chunk.rows[places.ravel()])
        return Chunk(board, np.concatenate(drawn))
