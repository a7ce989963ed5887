"""Yose's net files, format 2: a line `yose-net 2`, then the layout of KataGo's version 15."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from kernels import POOLED
from model import GLOBALS, HEAD, HIDDEN, PLANES, PRIOR, SOFTENING, Block, Shape, Student
from torch import Tensor

TITLE = "yose-net 2\n"
BLOCKS = "chain_block", "group_block", "gpool_block"


@dataclass
class Halves:
    """Weights that are stored in half precision."""

    weights: Tensor


Parts = Iterator[str | Tensor | Halves]


class Schooling(NamedTuple):
    """What a net has had, in all its runs. Its name says so."""

    samples: int = 0
    hours: float = 0.0


def norm(name: str, bias: Tensor) -> Parts:
    """A normalisation that only adds a bias, then a ReLU."""
    yield f"{name}/norm {len(bias)} 1e-20 0 1"
    yield from (torch.zeros(len(bias)), torch.ones(len(bias)), bias)
    yield f"{name}/activation ACTIVATION_RELU"


def convolution(name: str, weights: Tensor, side: int) -> Parts:
    yield f"{name} {side} {side} {weights.shape[1] // side**2} {len(weights)} 1 1"
    # The stem is read at each evaluation, and the others only to be packed.
    is_halves = side == 3 and name != "stem"
    yield Halves(weights.unflatten(0, (-1, 16)).mT) if is_halves else weights.T


def dense(name: str, weights: Tensor, bias: Tensor | None = None) -> Parts:
    yield from (f"{name} {weights.shape[1]} {len(weights)}", weights.T)
    if bias is not None:
        yield from (f"{name}/bias {len(bias)}", bias)


def residual(name: str, block: Block, middle_bias: Tensor) -> Parts:
    yield f"{BLOCKS[block.over]} {name}"
    yield from norm(f"{name}/entry", block.entry_bias)
    yield from convolution(f"{name}/first", block.first[: block.middle], 3)
    if block.from_pool is not None:
        yield from convolution(f"{name}/to_pooled", block.first[-POOLED:], 3)
    yield from norm(f"{name}/pooled", block.middle_bias[-POOLED:])
    if block.from_pool is not None:
        yield from dense(f"{name}/from_pool", block.from_pool.weights)
    yield from norm(f"{name}/middle", middle_bias[: block.middle])
    yield from convolution(f"{name}/second", block.second, 3)


class Layout:
    """A net's file as words and tensors. Most are views of its weights, so that filling them in
    loads the net; the others are the attributes here."""

    def __init__(self, net: Student) -> None:
        self.net = net
        self.stem = net.stem_for_bits().flatten(1)
        # Channels that are pooled have had their bias by then.
        self.middle_biases = [
            torch.cat([block.middle_bias[:-POOLED], torch.zeros(POOLED)]) for block in net.blocks
        ]
        self.turn = torch.cat([net.out_turn, torch.zeros(2, HIDDEN)])
        self.turn_bias = torch.cat([net.turn_bias, torch.zeros(2)])

    def parts(self) -> Parts:
        net, channels = self.net, self.net.shape.channels
        yield f"15 {PLANES} {GLOBALS}" + " 1" * 7 + " 0" * 8
        yield f"trunk {len(net.blocks)} {channels} {channels} {channels - POOLED} 0 {POOLED}"
        yield "0" + " 0" * 5
        yield from convolution("stem", self.stem, 3)
        yield from dense("globals", net.from_globals)
        for index, block in enumerate(net.blocks):
            yield from residual(f"block{index}", block, self.middle_biases[index])
        yield from norm("tip", net.tip_bias)

        yield "policy"
        yield from convolution("to_policy", net.to_policy, 1)
        yield from convolution("to_pooled", net.to_pooled, 1)
        yield from norm("pooled", net.pooled_bias)
        yield from dense("from_pool", net.from_pool)
        yield from norm("policy", net.policy_bias)
        yield from convolution("moves", net.out_policy[:2], 1)
        yield from dense("to_pass", net.to_pass, net.pass_bias)
        yield "to_pass/activation ACTIVATION_RELU"
        yield from dense("pass", net.out_pass[:2])

        yield "value"
        yield from convolution("to_value", net.to_value, 1)
        yield from norm("value", net.value_bias)
        yield from dense("hidden", net.to_hidden, net.hidden_bias)
        yield "hidden/activation ACTIVATION_RELU"
        yield from dense("turn", self.turn, self.turn_bias)
        yield from dense("score", net.out_score, net.score_bias)
        yield from convolution("ownership", net.out_ownership.view(1, HEAD), 1)

    def restore(self) -> None:
        """Moves the attributes back into the net."""
        net = self.net
        taps = self.stem.view(len(self.stem), 9, -1)
        # The fifth digit of the prior has weight 1.
        taps = taps[..., [*range(PRIOR.start), PRIOR[4], *range(PRIOR.stop, PLANES)]]
        net.stem.copy_(taps.flatten(1))
        for block, bias in zip(net.blocks, self.middle_biases, strict=True):
            block.middle_bias[:-POOLED] = bias[:-POOLED]
        for weights in net.out_policy, net.out_pass:
            weights[2] = weights[1] / SOFTENING
        net.out_turn.copy_(self.turn[:1])
        net.turn_bias.copy_(self.turn_bias[:1])


def notation(part: Tensor | Halves) -> tuple[bytes, np.dtype[np.floating], Tensor]:
    if isinstance(part, Halves):
        return b"@F16@", np.dtype("<f2"), part.weights
    return b"@BIN@", np.dtype("<f4"), part


def save(net: Student, schooling: Schooling, path: Path) -> None:
    """Writes the whole file or none."""
    pieces = [f"{TITLE}yose-{net.shape}-s{schooling.samples}-h{schooling.hours:.2f}\n".encode()]
    with torch.no_grad():
        for part in Layout(net).parts():
            if isinstance(part, str):
                pieces.append(f"{part}\n".encode())
            else:
                mark, kind, weights = notation(part)
                pieces.append(mark + weights.numpy().astype(kind).tobytes() + b"\n")
    partial = path.with_suffix(".partial")
    partial.write_bytes(b"".join(pieces))
    partial.replace(path)


def load(path: Path) -> tuple[Student, Schooling]:
    """A net that `save` wrote."""
    data = path.read_bytes()
    found = re.match(TITLE.encode() + rb"yose-(b\d+c\d+)-s(\d+)-h(\d+\.\d+)\n", data)
    if not found:
        raise SystemExit(f"{path}: not a Yose net of format 2")
    net, place = Student(Shape.parse(found[1].decode())), found.end()
    with torch.no_grad():
        layout = Layout(net)
        for part in layout.parts():
            mark, size = f"{part}\n".encode() if isinstance(part, str) else b"", 0
            if not isinstance(part, str):
                mark, kind, weights = notation(part)
                size = kind.itemsize * weights.numel() + 1
            if not data.startswith(mark, place) or place + len(mark) + size > len(data):
                raise SystemExit(f"{path}: damaged at byte {place}")
            place += len(mark)
            if size:
                values = np.frombuffer(data, kind, weights.numel(), place)
                weights.copy_(torch.tensor(values).view(weights.shape))
            place += size
        layout.restore()
    return net, Schooling(int(found[2]), float(found[3]))
