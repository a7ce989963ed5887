"""Reads the files of labelled positions that `label/sheet.rs` describes, and deals out batches."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from model import GLOBALS, Inputs
from numpy.typing import NDArray
from torch import Tensor

FORMAT = b"yose labels, format 2  \n"
ILLEGAL = 255
Rows = NDArray[np.void]


class Batch(NamedTuple):
    inputs: Inputs
    legal: Tensor
    # The teacher's, as logarithms.
    policy: Tensor
    # The professional's move, or -1.
    played: Tensor
    # The places of the positions whose next is the same board with the other colour to move.
    pairs: Tensor
    ownership: Tensor
    win: Tensor
    lead: Tensor
    deviation: Tensor


def read(path: Path) -> Rows:
    with path.open("rb") as file:
        header = file.read(len(FORMAT) + 8)
    if not header.startswith(FORMAT):
        raise SystemExit(f"{path}: not a file of labels in format 2")
    width, height = (int(side) for side in np.frombuffer(header, "<u4", 2, len(FORMAT)))
    row = np.dtype(
        [
            ("planes", "<u4", (height, width)),
            ("chains", "u1", width * height),
            ("groups", "u1", width * height),
            ("settings", "<f4", GLOBALS),
            ("values", "<f4", 3),
            ("played", "<i2"),
            ("paired", "?"),
            ("policy", "u1", width * height + 1),
            ("ownership", "i1", width * height),
        ]
    )
    return np.fromfile(path, row, offset=len(header))


def batch(rows: Rows, symmetries: NDArray[np.int64], like: Tensor) -> Batch:
    """The rows, each turned by its symmetry, on the device and in the type of `like`."""
    count, height, width = rows["planes"].shape
    grid = np.arange(height * width).reshape(height, width)
    flips = [grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]]
    turns = [flip.T if width == height else flip for flip in flips]
    orders = np.stack([np.append(order, grid.size) for order in flips + turns])[symmetries]

    def turned(field: str) -> Tensor:
        values = rows[field].reshape(count, -1)
        values = np.take_along_axis(values, orders[:, : values.shape[1]], 1)
        if field == "planes":
            values = np.unpackbits(values.view(np.uint8), axis=1, bitorder="little")
        return torch.from_numpy(values).to(like.device)

    matches = orders == rows["played"][:, None]
    played = np.where(matches.any(1), matches.argmax(1), -1)
    pairs = np.flatnonzero(rows["paired"][:-1])
    policy = turned("policy")
    win, lead, deviation = torch.tensor(rows["values"].copy(), device=like.device).unbind(1)
    return Batch(
        inputs=Inputs(
            planes=turned("planes").view(count, height, width, 32).to(like.dtype),
            segments=torch.stack([turned("chains"), turned("groups")]),
            settings=torch.tensor(rows["settings"].copy(), device=like.device),
        ),
        legal=policy != ILLEGAL,
        policy=policy / -16,
        played=torch.tensor(played, device=like.device),
        pairs=torch.tensor(pairs, device=like.device),
        ownership=turned("ownership") / 127,
        win=win,
        lead=lead,
        deviation=deviation,
    )


class Window:
    """The newest chunks in a folder. Each costs about the same, and gets the same share of steps."""

    def __init__(self, folder: Path, most: int) -> None:
        self.folder, self.most = folder, most
        self.chunks: dict[Path, Rows] = {}
        self.by_board: defaultdict[np.dtype[np.void], list[Rows]] = defaultdict(list)
        self.refresh()

    def refresh(self) -> None:
        newest = sorted(self.folder.glob("*.labels"))[-self.most :]
        old = self.chunks
        self.chunks = {path: old[path] if path in old else read(path) for path in newest}
        self.by_board.clear()
        for rows in self.chunks.values():
            self.by_board[rows.dtype].append(rows)

    def positions(self) -> int:
        return sum(map(len, self.chunks.values()))

    def draw(self, points: int, random: np.random.Generator) -> Rows:
        """Positions on one board, with about so many points in all. Pairs stay together."""
        every = list(self.chunks.values())
        row = every[random.integers(len(every))].dtype
        chunks, area = self.by_board[row], row["ownership"].shape[0]
        drawn = np.empty(points // max(area, 64), row)
        place = 0
        while place < len(drawn):
            chunk = chunks[random.integers(len(chunks))]
            index = random.integers(len(chunk))
            if not chunk["paired"][index - 1]:
                count = min(1 + int(chunk["paired"][index]), len(drawn) - place)
                drawn[place : place + count] = chunk[index : index + count]
                place += count
        return drawn
