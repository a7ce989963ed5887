"""The student: a small residual net in the shape that Yose's kernels run.

It has no normalisation layers, which would take a third of a CPU's time. Each block adds a bias
before its first activation instead, and starts as the identity.
"""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

PLANES = 22
PRIOR_PLANES = 6
GLOBALS = 19
KOMI = 5
POOLED = 16
HEAD = 32
HIDDEN = 64


@dataclass(frozen=True)
class Shape:
    blocks: int
    channels: int

    @staticmethod
    def parse(text: str) -> "Shape":
        found = re.search(r"b(\d+)c(\d+)", text)
        if not found or int(found[2]) % 16 or int(found[2]) < 32:
            raise ValueError("expected a shape such as b6c48, with 32, 48, 64... channels")
        return Shape(int(found[1]), int(found[2]))

    def __str__(self) -> str:
        return f"b{self.blocks}c{self.channels}"


class Outputs(NamedTuple):
    """Logits, but for the lead and the deviation of the score, which are in points."""

    policy: Tensor
    soft_policy: Tensor
    ownership: Tensor
    win: Tensor
    lead: Tensor
    deviation: Tensor


def matrix(outputs: int, inputs: int, gain: float = 1.0) -> nn.Parameter:
    """Weights with a row for each output; in a filter, by tap and then by input channel."""
    return nn.Parameter(torch.randn(outputs, inputs) * gain * math.sqrt(2 / inputs))


def zeros(count: int) -> nn.Parameter:
    return nn.Parameter(torch.zeros(count))


def convolve(points: Tensor, weights: Tensor, bias: Tensor | None) -> Tensor:
    """A 3x3 convolution. Tensors are (position, row, column, channel) throughout."""
    taps = weights.to(points.dtype).view(len(weights), 3, 3, -1).permute(0, 3, 1, 2)
    bias = None if bias is None else bias.to(points.dtype)
    return functional.conv2d(points.permute(0, 3, 1, 2), taps, bias, padding=1).permute(0, 2, 3, 1)


def mix(points: Tensor, weights: Tensor, bias: Tensor | None = None) -> Tensor:
    """A 1x1 convolution."""
    bias = None if bias is None else bias.to(points.dtype)
    return functional.linear(points, weights.to(points.dtype), bias)


def spread(vectors: Tensor, like: Tensor) -> Tensor:
    return vectors.to(like.dtype)[:, None, None, :]


def pool(points: Tensor, for_value: bool) -> Tensor:
    """Each channel's mean, that mean scaled by the board's size, and its maximum or a second one."""
    flat = points.flatten(1, 2)
    width = (math.sqrt(flat.shape[1]) - 14) / 10
    mean = flat.mean(1).float()
    third = mean * (width * width - 0.1) if for_value else flat.max(1).values.float()
    return torch.cat([mean, mean * width, third], 1)


class Block(nn.Module):
    """Two convolutions. Every third block also tells each point about the whole board."""

    def __init__(self, channels: int, index: int) -> None:
        super().__init__()
        self.pools = index % 3 == 1
        self.middle = channels - POOLED * self.pools
        self.entry_bias = zeros(channels)
        self.first = matrix(channels, 9 * channels)
        self.middle_bias = zeros(channels)
        self.from_pool = matrix(self.middle, 3 * POOLED, 0.3) if self.pools else None
        self.second = matrix(channels, 9 * self.middle, 0.0)

    def forward(self, trunk: Tensor, next_bias: Tensor) -> Tensor:
        """`trunk` comes with this block's bias in it, and leaves with the next one's."""
        middle = convolve(trunk.relu(), self.first, self.middle_bias)
        if self.from_pool is not None:
            middle, pooled = middle.split([self.middle, POOLED], 3)
            middle = middle + spread(mix(pool(pooled.relu(), False), self.from_pool), middle)
        return trunk + convolve(middle.relu(), self.second, next_bias - self.entry_bias)


class Student(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, channels = shape, shape.channels
        # The prior is one number, whose binary digits are the last planes.
        self.stem = matrix(channels, 9 * (PLANES + 1))
        self.from_globals = matrix(channels, GLOBALS, 0.3)
        self.blocks = [Block(channels, index) for index in range(shape.blocks)]
        self.registered = nn.ModuleList(self.blocks)
        self.tip_bias = zeros(channels)

        self.to_policy, self.policy_bias = matrix(HEAD, channels), zeros(HEAD)
        self.to_pooled, self.pooled_bias = matrix(POOLED, channels), zeros(POOLED)
        self.from_pool = matrix(HEAD, 3 * POOLED, 0.3)
        self.to_pass, self.pass_bias = matrix(HEAD, 3 * POOLED), zeros(HEAD)
        # The second row of each learns a flattened policy, which only helps the training.
        self.out_policy, self.out_pass = matrix(2, HEAD, 0.3), matrix(2, HEAD, 0.3)

        self.to_value, self.value_bias = matrix(HEAD, channels), zeros(HEAD)
        self.to_hidden, self.hidden_bias = matrix(HIDDEN, 3 * HEAD), zeros(HIDDEN)
        self.out_score, self.score_bias = matrix(4, HIDDEN, 0.1), zeros(4)
        self.out_ownership = matrix(1, HEAD, 0.01)

    def stem_for_bits(self) -> Tensor:
        """The stem's weights as (output, tap, plane), with a plane for each digit of the prior."""
        taps = self.stem.view(len(self.stem), 9, PLANES + 1)
        digits = 2.0 ** torch.arange(PRIOR_PLANES, device=taps.device) / 16
        return torch.cat([taps[..., :PLANES], taps[..., PLANES:] * digits], 2)

    def forward(self, planes: Tensor, settings: Tensor) -> Outputs:
        """`planes` has 32 channels of bits, in the type that the trunk is to work in."""
        stem = functional.pad(self.stem_for_bits(), (0, 32 - PLANES - PRIOR_PLANES))
        biases = [block.entry_bias for block in self.blocks] + [self.tip_bias]
        trunk = convolve(planes, stem.flatten(1), None)
        trunk = trunk + spread(mix(settings, self.from_globals, biases[0]), trunk)
        for block, next_bias in zip(self.blocks, biases[1:], strict=True):
            trunk = block(trunk, next_bias)
        trunk = trunk.relu()

        pooled = pool(mix(trunk, self.to_pooled, self.pooled_bias).relu(), False)
        local = mix(trunk, self.to_policy) + spread(
            mix(pooled, self.from_pool, self.policy_bias), trunk
        )
        moves = mix(local.relu(), self.out_policy).flatten(1, 2).float()
        passes = mix(mix(pooled, self.to_pass, self.pass_bias).relu(), self.out_pass)
        policy, soft_policy = torch.cat([moves, passes[:, None]], 1).unbind(2)

        # `Judgement::counted` reads the value head in the same way.
        value = mix(trunk, self.to_value, self.value_bias).relu()
        ownership = mix(value, self.out_ownership).flatten(1).float()
        hidden = mix(pool(value, True), self.to_hidden, self.hidden_bias).relu()
        correction, deviation, odds, sharpness = mix(hidden, self.out_score, self.score_bias).T
        lead = ownership.tanh().sum(1) + 20 * settings[:, KOMI] + 5 * correction
        win = odds + lead * functional.softplus(sharpness) / 4
        deviation = 10 * functional.softplus(deviation)
        return Outputs(policy, soft_policy, 2 * ownership, win, lead, deviation)
