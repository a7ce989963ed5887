"""The student: a small residual net in the shape that Yose's kernels run.

It has no normalisation layers, whose statistics would differ with the size of the board. Each block
adds a bias before its first activation instead, and starts as the identity.
"""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from winograd import Winograd

PLANES = 22
PRIOR_PLANES = 6
OUTLOOK_PLANES = 4
ALL_PLANES = PLANES + PRIOR_PLANES + OUTLOOK_PLANES
# The outlook at which a point is as likely to go to either side, as the stem reads it.
EVEN_OUTLOOK = 15 / 16
GLOBALS = 19
KOMI = 5
# The rules of ko, suicide and seki. They matter little, and a net that reads them takes them for
# the kind of scoring that they come with, and so is tens of points out under another mixture.
UNREAD = (7, 8, 10)
POOLED = 16
HEAD = 32
HIDDEN = 64
Means = dict[nn.Parameter, Tensor]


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


def convolve(points: Tensor, weights: Tensor, bias: Tensor) -> Tensor:
    """A ReLU, then a 3x3 convolution. Tensors are (position, row, column, channel) throughout."""
    if points.is_cpu and points.dtype == torch.float32:
        out: Tensor = Winograd.apply(points, weights, bias)
        return out
    taps = weights.to(points.dtype).view(len(weights), 3, 3, -1).permute(0, 3, 1, 2)
    planes = points.relu().permute(0, 3, 1, 2)
    return functional.conv2d(planes, taps, bias.to(points.dtype), padding=1).permute(0, 2, 3, 1)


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


def watched(points: Tensor, means: Means | None, *readers: nn.Parameter) -> Tensor:
    """For each matrix that reads the ReLU of `points`, `means` follows the mean of each channel."""
    if means is not None:
        mean = points.detach()[:6].relu().float().mean((0, 1, 2))
        means.update({reader: means.get(reader, mean).lerp(mean, 0.1) for reader in readers})
    return points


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

    def forward(self, trunk: Tensor, next_bias: Tensor, means: Means | None) -> Tensor:
        """`trunk` comes with this block's bias in it, and leaves with the next one's."""
        middle = convolve(watched(trunk, means, self.first), self.first, self.middle_bias)
        if self.from_pool is not None:
            middle, pooled = middle.split([self.middle, POOLED], 3)
            middle = middle + spread(mix(pool(pooled.relu(), False), self.from_pool), middle)
        middle = watched(middle, means, self.second)
        return trunk + convolve(middle, self.second, next_bias - self.entry_bias)


class Student(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, channels = shape, shape.channels
        # The prior and the outlook are one number each, whose binary digits are the last planes.
        self.stem = matrix(channels, 9 * (PLANES + 2))
        self.from_globals = matrix(channels, GLOBALS, 0.3)
        self.from_globals.data[:, UNREAD] = 0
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
        """The stem's weights as (output, tap, plane), with a plane for each binary digit."""
        taps = self.stem.view(len(self.stem), 9, PLANES + 2)
        board, plain, prior, outlook = taps.split([1, PLANES - 1, 1, 1], 2)
        digits = 2.0 ** torch.arange(PRIOR_PLANES, device=taps.device)
        own = [prior * digits / 16, outlook * digits[:OUTLOOK_PLANES] / 8]
        return torch.cat([board - outlook * EVEN_OUTLOOK, plain, *own], 2)

    def forward(
        self, planes: Tensor, settings: Tensor, means: Means | None = None, pull: float = 1.0
    ) -> Outputs:
        """`planes` has a channel for each bit, in the type that the trunk is to work in. `pull` is the
        share of the lead's gradient that reaches the ownership which it counts."""
        biases = [block.entry_bias for block in self.blocks] + [self.tip_bias]
        settings = settings.index_fill(1, torch.tensor(UNREAD, device=settings.device), 0)
        trunk = convolve(planes, self.stem_for_bits().flatten(1), biases[0])
        trunk = trunk + spread(mix(settings, self.from_globals), trunk)
        for block, next_bias in zip(self.blocks, biases[1:], strict=True):
            trunk = block(trunk, next_bias, means)
        trunk = watched(trunk, means, self.to_policy, self.to_pooled, self.to_value).relu()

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
        count = ownership.tanh().sum(1)
        lead = count.detach().lerp(count, pull) + 20 * settings[:, KOMI] + 5 * correction
        win = odds + lead * functional.softplus(sharpness) / 4
        deviation = 10 * functional.softplus(deviation)
        return Outputs(policy, soft_policy, 2 * ownership, win, lead, deviation)


@torch.no_grad()
def grown(old: Student, shape: Shape) -> Student:
    """A net at least as deep and wide that gives the same outputs, as nothing reads its new
    channels yet. A small net learns the easy things sooner."""
    net = Student(shape)
    targets = dict(net.named_parameters())
    for name, source in old.named_parameters():
        target, rows = targets[name], list(range(len(source)))
        block = old.blocks[int(name.split(".")[1])] if "." in name else None
        if block and block.pools and name.endswith(("first", "middle_bias")):
            rows[-POOLED:] = range(len(target) - POOLED, len(target))
        taps = 9 if name.endswith(("first", "second")) else 1
        source, target = source.view(len(source), taps, -1), target.view(len(target), taps, -1)
        target[rows] = functional.pad(source, (0, target.shape[2] - source.shape[2]))
    return net
