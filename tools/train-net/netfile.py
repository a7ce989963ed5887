"""Yose's net files, format 1: a line `yose-net 1`, then the layout of KataGo's version 15."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from model import (
    ALL_PLANES,
    EVEN_OUTLOOK,
    GLOBALS,
    HEAD,
    HIDDEN,
    PLANES,
    POOLED,
    Block,
    Shape,
    Student,
)
from torch import Tensor

TITLE = "yose-net 1\n"
Parts = Iterator[str | Tensor]


def norm(name: str, bias: Tensor) -> Parts:
    """A normalisation that only adds a bias, then a ReLU."""
    yield f"{name}/norm {len(bias)} 1e-20 0 1"
    yield from (torch.zeros(len(bias)), torch.ones(len(bias)), bias)
    yield f"{name}/activation ACTIVATION_RELU"


def convolution(name: str, weights: Tensor, side: int) -> Parts:
    yield f"{name} {side} {side} {weights.shape[1] // side**2} {len(weights)} 1 1"
    yield weights.T


def dense(name: str, weights: Tensor, bias: Tensor | None = None) -> Parts:
    yield from (f"{name} {weights.shape[1]} {len(weights)}", weights.T)
    if bias is not None:
        yield from (f"{name}/bias {len(bias)}", bias)


def residual(name: str, block: Block) -> Parts:
    yield f"{'gpool_block' if block.pools else 'ordinary_block'} {name}"
    yield from norm(f"{name}/entry", block.entry_bias)
    yield from convolution(f"{name}/first", block.first[: block.middle], 3)
    if block.from_pool is not None:
        yield from convolution(f"{name}/to_pooled", block.first[block.middle :], 3)
        yield from norm(f"{name}/pooled", block.middle_bias[block.middle :])
        yield from dense(f"{name}/from_pool", block.from_pool)
    yield from norm(f"{name}/middle", block.middle_bias[: block.middle])
    yield from convolution(f"{name}/second", block.second, 3)


class Layout:
    """A net's file as words and tensors. Most are views of its weights, so that filling them in
    loads the net; the others are the attributes here."""

    def __init__(self, net: Student) -> None:
        self.net = net
        self.stem = net.stem_for_bits().flatten(1)
        self.policy, self.passes = net.out_policy[[0, 0]], net.out_pass[[0, 0]]
        self.score = torch.cat([net.out_score, torch.zeros(2, HIDDEN)])
        self.score_bias = torch.cat([net.score_bias, torch.zeros(2)])

    def parts(self) -> Parts:
        net, channels = self.net, self.net.shape.channels
        yield f"15 {ALL_PLANES} {GLOBALS}" + " 1" * 7 + " 0" * 8
        yield f"trunk {len(net.blocks)} {channels} {channels} {channels - POOLED} 0 {POOLED}"
        yield "0" + " 0" * 5
        yield from convolution("stem", self.stem, 3)
        yield from dense("globals", net.from_globals)
        for index, block in enumerate(net.blocks):
            yield from residual(f"block{index}", block)
        yield from norm("tip", net.tip_bias)

        yield "policy"
        yield from convolution("to_policy", net.to_policy, 1)
        yield from convolution("to_pooled", net.to_pooled, 1)
        yield from norm("pooled", net.pooled_bias)
        yield from dense("from_pool", net.from_pool)
        yield from norm("policy", net.policy_bias)
        yield from convolution("moves", self.policy, 1)
        yield from dense("to_pass", net.to_pass, net.pass_bias)
        yield "to_pass/activation ACTIVATION_RELU"
        yield from dense("pass", self.passes)

        yield "value"
        yield from convolution("to_value", net.to_value, 1)
        yield from norm("value", net.value_bias)
        yield from dense("hidden", net.to_hidden, net.hidden_bias)
        yield "hidden/activation ACTIVATION_RELU"
        yield from dense("unused", torch.zeros(3, HIDDEN), torch.zeros(3))
        yield from dense("score", self.score, self.score_bias)
        yield from convolution("ownership", net.out_ownership.view(1, HEAD), 1)

    def restore(self) -> None:
        """Moves the attributes back into the net."""
        net = self.net
        taps = self.stem.view(len(self.stem), 9, -1)
        # The fifth digit of the prior and the last of the outlook have weight 1.
        taps = taps[..., [*range(PLANES), PLANES + 4, -1]]
        taps[..., 0] += taps[..., -1] * EVEN_OUTLOOK
        net.stem.copy_(taps.flatten(1))
        for weights, stored in ((net.out_policy, self.policy), (net.out_pass, self.passes)):
            weights.copy_(stored * torch.tensor([[1.0], [0.4]]))
        net.out_score.copy_(self.score[:4])
        net.score_bias.copy_(self.score_bias[:4])


def save(net: Student, samples: int, path: Path) -> None:
    """Writes the whole file or none. Weights keep 11 bits, so that the file compresses by half."""
    pieces = [f"{TITLE}yose-{net.shape}-s{samples}\n".encode()]
    with torch.no_grad():
        for part in Layout(net).parts():
            if isinstance(part, str):
                pieces.append(f"{part}\n".encode())
            else:
                pieces.append(b"@BIN@" + part.half().numpy().astype("<f4").tobytes() + b"\n")
    partial = path.with_suffix(".partial")
    partial.write_bytes(b"".join(pieces))
    partial.replace(path)


def load(path: Path) -> tuple[Student, int]:
    """A net that `save` wrote, and the samples that it has learnt from."""
    data = path.read_bytes()
    found = re.match(TITLE.encode() + rb"yose-(b\d+c\d+)-s(\d+)\n", data)
    if not found:
        raise SystemExit(f"{path}: not a Yose net of format 1")
    net, place = Student(Shape.parse(found[1].decode())), found.end()
    with torch.no_grad():
        layout = Layout(net)
        for part in layout.parts():
            mark = f"{part}\n".encode() if isinstance(part, str) else b"@BIN@"
            size = 0 if isinstance(part, str) else 4 * part.numel() + 1
            if not data.startswith(mark, place) or place + len(mark) + size > len(data):
                raise SystemExit(f"{path}: damaged at byte {place}")
            place += len(mark)
            if isinstance(part, Tensor):
                values = np.frombuffer(data, "<f4", part.numel(), place)
                part.copy_(torch.tensor(values).view(part.shape))
            place += size
        layout.restore()
    return net, int(found[2])
