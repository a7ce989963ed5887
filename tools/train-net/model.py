"""The student: a small residual net in the shape that Yose's kernels run.

It has no normalisation layers, whose statistics would differ with the size of the board. Each block
adds a bias before its first activation instead, and starts as the identity.
"""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

import kernels
import torch
from kernels import POOLED
from muon import Hidden
from torch import Tensor, nn
from torch.nn import functional

PLANES = 32
# The binary digits of one number, the pattern prior.
PRIOR = range(22, 28)
GLOBALS = 19
KOMI = 5
# The rules of ko and suicide, which matter too little to be learnt.
UNREAD = (7, 8)
SEGMENTS = 256
# What each block pools over, in turn. The first two are the kinds of segment, in the labels' order.
CHAINS, GROUPS, BOARD = range(3)
POOLINGS = CHAINS, BOARD, GROUPS
HEAD = 32
HIDDEN = 64
# The temperature of the flattened policy, which teaches the best moves in every part of the board.
SOFTENING = 3.0
# Of the rate of learning, for the matrices whose output is added to another.
LAST_SHARE = 0.3


@dataclass(frozen=True)
class Shape:
    blocks: int
    channels: int

    @staticmethod
    def parse(text: str) -> "Shape":
        found = re.search(r"b(\d+)c(\d+)", text)
        if not found or int(found[2]) % 16 or int(found[2]) < 32:
            raise ValueError("expected a shape such as b10c64, with 32, 48, 64... channels")
        return Shape(int(found[1]), int(found[2]))

    def __str__(self) -> str:
        return f"b{self.blocks}c{self.channels}"


class Inputs(NamedTuple):
    # A channel for each bit, in the type that the trunk is to work in.
    planes: Tensor
    # For each kind of segment, each point's.
    segments: Tensor
    settings: Tensor

    def komi(self) -> Tensor:
        """In points, for the player to move."""
        return 20 * self.settings[:, KOMI]


class Outputs(NamedTuple):
    """The first five are logits, and the rest but for the error in win - loss are in points."""

    policy: Tensor
    optimistic: Tensor
    soft_policy: Tensor
    ownership: Tensor
    win: Tensor
    lead: Tensor
    deviation: Tensor
    turn: Tensor
    winloss_error: Tensor
    lead_error: Tensor
    # What the heads read.
    trunk: Tensor


def matrix(outputs: int, inputs: int, gain: float = 1.0) -> nn.Parameter:
    """Weights with a row for each output; in a filter, by tap and then by input channel."""
    return nn.Parameter(torch.randn(outputs, inputs) * gain * math.sqrt(2 / inputs))


def zeros(count: int) -> nn.Parameter:
    return nn.Parameter(torch.zeros(count))


def convolve(
    points: Tensor, weights: Tensor, bias: Tensor, residual: Tensor | None = None
) -> tuple[Tensor, Tensor]:
    """A ReLU, then a 3x3 convolution; and `points` again, for a skip connection to take. Tensors
    are (position, row, column, channel) throughout."""
    if kernels.take(points):
        both: tuple[Tensor, Tensor] = kernels.Convolve.apply(points, weights, bias, residual)
        return both
    taps = weights.to(points.dtype).view(len(weights), 3, 3, -1).permute(0, 3, 1, 2)
    planes = points.relu().permute(0, 3, 1, 2)
    out = functional.conv2d(planes, taps, bias.to(points.dtype), padding=1).permute(0, 2, 3, 1)
    return out if residual is None else out + residual, points


def pooled(points: Tensor, segments: Tensor) -> Tensor:
    """Replaces the last channels with a fourth root of the sum of their ReLUs over each segment."""
    if kernels.take(points):
        out: Tensor = kernels.Pool.apply(points, segments)
        return out
    values = points[..., -POOLED:].relu().flatten(1, 2)
    values = values.to(torch.promote_types(values.dtype, torch.float32))
    places = segments.long()[..., None].expand_as(values)
    sums = values.new_zeros(len(points), SEGMENTS, POOLED).scatter_add(1, places, values)
    roots = ((1 + 4 * sums) ** 0.25 - 1).gather(1, places).unflatten(1, points.shape[1:3])
    return torch.cat([points[..., :-POOLED], roots.to(points.dtype)], 3)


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
    mean = flat.mean(1, dtype=torch.float32)
    third = mean * (width * width - 0.1) if for_value else flat.max(1).values.float()
    return torch.cat([mean, mean * width, third], 1)


class Watch(nn.Module):
    """Follows the mean of the ReLU of each channel, for the optimiser."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.mean = nn.Buffer(torch.zeros(channels), persistent=False)

    def forward(self, points: Tensor) -> Tensor:
        if self.training:
            self.mean.lerp_(points.detach()[:4].relu().float().flatten(0, -2).mean(0), 0.1)
        return points


class FromPool(nn.Module):
    """Pools channels over the board, into a bias for others."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.weights, self.watch = matrix(outputs, 3 * POOLED, 0.3), Watch(3 * POOLED)

    def forward(self, points: Tensor) -> Tensor:
        return spread(mix(self.watch(pool(points.relu(), False)), self.weights), points)


class Block(nn.Module):
    """Two convolutions. Between them the last channels are pooled: over segments in place, or over
    the board into a bias for the others."""

    def __init__(self, channels: int, index: int) -> None:
        super().__init__()
        self.over = POOLINGS[index % len(POOLINGS)]
        self.middle = channels - POOLED * (self.over == BOARD)
        self.entry_bias = zeros(channels)
        self.first = matrix(channels, 9 * channels)
        self.middle_bias = zeros(channels)
        self.from_pool = FromPool(self.middle) if self.over == BOARD else None
        self.second = matrix(channels, 9 * self.middle, 0.0)
        self.before_first, self.before_second = Watch(channels), Watch(self.middle)

    def forward(self, trunk: Tensor, segments: Tensor, next_bias: Tensor) -> Tensor:
        """`trunk` comes with this block's bias in it, and leaves with the next one's."""
        middle, trunk = convolve(self.before_first(trunk), self.first, self.middle_bias)
        if self.from_pool is None:
            middle = pooled(middle, segments[self.over])
        else:
            middle, wide = middle.split([self.middle, POOLED], 3)
            middle = middle + self.from_pool(wide)
        middle = self.before_second(middle)
        return convolve(middle, self.second, next_bias - self.entry_bias, trunk)[0]


class Student(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, channels = shape, shape.channels
        self.stem = matrix(channels, 9 * (PLANES - len(PRIOR) + 1))
        self.from_globals = matrix(channels, GLOBALS, 0.3)
        self.from_globals.data[:, UNREAD] = 0
        is_read = [index not in UNREAD for index in range(GLOBALS)]
        self.is_read = nn.Buffer(torch.tensor(is_read), persistent=False)
        self.blocks = [Block(channels, index) for index in range(shape.blocks)]
        self.registered = nn.ModuleList(self.blocks)
        self.tip_bias, self.before_heads = zeros(channels), Watch(channels)
        self.after_pool, self.after_value = Watch(3 * POOLED), Watch(3 * HEAD)

        self.to_policy, self.policy_bias = matrix(HEAD, channels), zeros(HEAD)
        self.to_pooled, self.pooled_bias = matrix(POOLED, channels), zeros(POOLED)
        self.from_pool = matrix(HEAD, 3 * POOLED, 0.3)
        self.to_pass, self.pass_bias = matrix(HEAD, 3 * POOLED), zeros(HEAD)
        # The policy, the optimistic one, and a flattened one that only helps the training.
        self.out_policy, self.out_pass = matrix(3, HEAD, 0.3), matrix(3, HEAD, 0.3)

        self.to_value, self.value_bias = matrix(HEAD, channels), zeros(HEAD)
        self.to_hidden, self.hidden_bias = matrix(HIDDEN, 3 * HEAD), zeros(HIDDEN)
        self.out_score, self.score_bias = matrix(6, HIDDEN, 0.1), zeros(6)
        self.out_turn, self.turn_bias = matrix(1, HIDDEN, 0.1), zeros(1)
        self.out_ownership = matrix(1, HEAD, 0.01)

    def hidden(self) -> list[Hidden]:
        heads = self.to_policy, self.to_pooled, self.to_value
        found = [Hidden(each, self.before_heads.mean, 1.0) for each in heads]
        found.append(Hidden(self.from_pool, self.after_pool.mean, LAST_SHARE))
        found.append(Hidden(self.to_pass, self.after_pool.mean, 1.0))
        found.append(Hidden(self.to_hidden, self.after_value.mean, 1.0))
        for block in self.blocks:
            found.append(Hidden(block.first, block.before_first.mean, 1.0))
            found.append(Hidden(block.second, block.before_second.mean, LAST_SHARE))
            if block.from_pool is not None:
                found.append(
                    Hidden(block.from_pool.weights, block.from_pool.watch.mean, LAST_SHARE)
                )
        return found

    def stem_for_bits(self) -> Tensor:
        """The stem's weights as (output, tap, plane), with a plane for each binary digit."""
        taps = self.stem.view(len(self.stem), 9, -1)
        before, prior, after = taps.split([PRIOR.start, 1, PLANES - PRIOR.stop], 2)
        digits = 2.0 ** torch.arange(len(PRIOR), device=taps.device)
        return torch.cat([before, prior * digits / 16, after], 2)

    def forward(self, inputs: Inputs, pull: Tensor | float = 1.0) -> Outputs:
        """`pull` is the share of the lead's gradient that reaches the ownership which it counts."""
        biases = [block.entry_bias for block in self.blocks] + [self.tip_bias]
        planes, segments, settings = inputs
        settings = settings * self.is_read
        trunk, _ = convolve(planes, self.stem_for_bits().flatten(1), biases[0])
        trunk = trunk + spread(mix(settings, self.from_globals), trunk)
        for block, next_bias in zip(self.blocks, biases[1:], strict=True):
            trunk = block(trunk, segments, next_bias)
        trunk = self.before_heads(trunk).relu()

        whole = self.after_pool(pool(mix(trunk, self.to_pooled, self.pooled_bias).relu(), False))
        local = mix(trunk, self.to_policy) + spread(
            mix(whole, self.from_pool, self.policy_bias), trunk
        )
        moves = mix(local.relu(), self.out_policy).flatten(1, 2).float()
        passes = mix(mix(whole, self.to_pass, self.pass_bias).relu(), self.out_pass)
        policy, optimistic, soft_policy = torch.cat([moves, passes[:, None]], 1).unbind(2)

        # `NetOutput::counted` reads the value head in the same way.
        value = mix(trunk, self.to_value, self.value_bias).relu()
        ownership = mix(value, self.out_ownership).flatten(1).float()
        hidden = mix(self.after_value(pool(value, True)), self.to_hidden, self.hidden_bias).relu()
        scores = mix(hidden, self.out_score, self.score_bias).T
        correction, deviation, odds, sharpness, winloss_error, lead_error = scores
        count = ownership.tanh().sum(1)
        lead = count.detach().lerp(count, pull) + inputs.komi() + 5 * correction
        win = odds + lead * functional.softplus(sharpness) / 4
        doubt = (win.sigmoid() * (-win).sigmoid()).detach().sqrt()
        return Outputs(
            policy=policy,
            optimistic=optimistic,
            soft_policy=soft_policy,
            ownership=2 * ownership,
            win=win,
            lead=lead,
            deviation=10 * functional.softplus(deviation),
            turn=10 * mix(hidden, self.out_turn, self.turn_bias)[:, 0],
            winloss_error=doubt * functional.softplus(winloss_error) / 2,
            lead_error=2 * functional.softplus(lead_error),
            trunk=trunk,
        )


@torch.no_grad()
def grown(old: Student, shape: Shape) -> Student:
    """A net at least as deep and wide that gives the same outputs, as nothing reads its new
    channels yet. A small net learns the easy things sooner."""
    net = Student(shape)
    targets = dict(net.named_parameters())
    for name, source in old.named_parameters():
        taps = 9 if name.endswith(("first", "second")) else 1
        source, target = (each.view(len(each), taps, -1) for each in (source, targets[name]))
        rows, columns = list(range(len(source))), list(range(source.shape[2]))
        # The pooled channels stay last.
        if name.endswith(("first", "middle_bias")):
            rows[-POOLED:] = range(len(target) - POOLED, len(target))
        if name.endswith("second") and source.shape[2] == old.shape.channels:
            columns[-POOLED:] = range(target.shape[2] - POOLED, target.shape[2])
        wide = source.new_zeros(len(source), taps, target.shape[2])
        wide[..., columns] = source
        target[rows] = wide
    return net
