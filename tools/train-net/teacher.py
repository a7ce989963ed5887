"""One of KataGo's nets in PyTorch, read from its model file as `src/net/file` reads it. Tensors are
(position, row, column, channel) throughout."""

import gzip
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from model import PLANES, Inputs, pool, spread
from torch import Tensor, nn
from torch.nn import functional

WORD = re.compile(rb"\s*(@BIN@|\S+)")
ACTIVATIONS: dict[str, Callable[[], nn.Module]] = {
    "ACTIVATION_IDENTITY": nn.Identity,
    "ACTIVATION_RELU": nn.ReLU,
    "ACTIVATION_MISH": nn.Mish,
    "ACTIVATION_SILU": nn.SiLU,
}
# The inputs that tell of the ko rule and of territory scoring.
SUPERKO, TERRITORY = 6, 9


class Words:
    def __init__(self, path: Path) -> None:
        self.data, self.place = gzip.decompress(path.read_bytes()), 0
        self.version = int(self.layer(1)[0])

    def word(self) -> str:
        found = WORD.match(self.data, self.place)
        if not found:
            raise SystemExit("the teacher's file is cut off")
        self.place = found.end()
        return found[1].decode()

    def numbers(self, count: int) -> list[Any]:
        words = [self.word() for _ in range(count)]
        return [int(word) if word.isdigit() else float(word) for word in words]

    def layer(self, count: int) -> list[Any]:
        """The numbers after a name."""
        self.word()
        return self.numbers(count)

    def floats(self, *shape: int) -> Tensor:
        if self.word() != "@BIN@":
            raise SystemExit("the teacher must be a .bin.gz file")
        values = np.frombuffer(self.data, "<f4", int(np.prod(shape)), self.place)
        self.place += values.nbytes
        # The weights of dead channels are subnormal, which is slow.
        return torch.tensor(np.where(abs(values) < 1e-30, 0, values)).view(shape)

    def matrix(self) -> Tensor:
        return self.floats(*self.layer(2))

    def bias(self) -> Tensor:
        return self.floats(*self.layer(1))

    def activation(self) -> nn.Module:
        self.word()
        return ACTIVATIONS[self.word()]() if self.version >= 11 else nn.ReLU()


class Convolution(nn.Module):
    def __init__(self, words: Words, least_inputs: int = 0) -> None:
        super().__init__()
        side, _, inputs, outputs, _, _ = words.layer(6)
        taps = words.floats(side, side, inputs, outputs).permute(3, 0, 1, 2)
        taps = functional.pad(taps, (0, max(least_inputs - inputs, 0))).contiguous()
        self.taps = nn.Parameter(taps)

    def forward(self, points: Tensor) -> Tensor:
        if self.taps.shape[1] == 1:
            return functional.linear(points, self.taps.flatten(1))
        planes, taps = points.permute(0, 3, 1, 2), self.taps.permute(0, 3, 1, 2)
        return functional.conv2d(planes, taps, padding=taps.shape[2] // 2).permute(0, 2, 3, 1)


class Norm(nn.Module):
    """A batch normalisation and its activation."""

    def __init__(self, words: Words) -> None:
        super().__init__()
        channels, epsilon, has_scale, has_bias = words.layer(4)
        mean, variance = words.floats(channels), words.floats(channels)
        scale = (words.floats(channels) if has_scale else 1) / (variance + epsilon).sqrt()
        bias = (words.floats(channels) if has_bias else 0) - scale * mean
        self.scale, self.bias = nn.Parameter(scale), nn.Parameter(bias)
        self.activation = words.activation()

    def forward(self, points: Tensor) -> Tensor:
        return self.activation(points * self.scale + self.bias)


class Rms(nn.Module):
    """The last may take its mean over the whole board, and has a bias and an activation."""

    def __init__(self, words: Words, is_last: bool = False) -> None:
        super().__init__()
        channels, self.epsilon = words.layer(2)
        self.over = (1, 2, 3) if is_last and words.numbers(2)[0] else (3,)
        self.scale = nn.Parameter(words.floats(channels))
        self.bias = nn.Parameter(words.floats(channels) if is_last else torch.zeros(channels))
        self.activation = words.activation() if is_last else nn.Identity()

    def forward(self, points: Tensor) -> Tensor:
        factor = (points.float().square().mean(self.over, keepdim=True) + self.epsilon).rsqrt()
        return self.activation((points * factor).to(points.dtype) * self.scale + self.bias)


def layer(words: Words) -> nn.Module:
    return nn.Sequential(Norm(words), Convolution(words))


class Block(nn.Module):
    def turns(self, height: int, width: int) -> Any:
        """The tables that its attention needs on a board."""
        return None


class Convolutional(Block):
    def __init__(self, words: Words, pools: bool) -> None:
        super().__init__()
        self.norm, self.first = Norm(words), Convolution(words)
        self.pooled = nn.Sequential(Convolution(words), Norm(words)) if pools else None
        self.to_bias = nn.Parameter(words.matrix()) if pools else None
        self.second = layer(words)

    def forward(self, trunk: Tensor, _: None) -> Tensor:
        points = self.norm(trunk)
        middle = self.first(points)
        if self.pooled is not None:
            whole = pool(self.pooled(points), False).to(middle.dtype)
            middle = middle + spread(whole @ self.to_bias, middle)
        return trunk + self.second(middle)


class Nested(Block):
    def __init__(self, words: Words) -> None:
        super().__init__()
        count = int(words.word())
        self.narrow = layer(words)
        self.blocks = nn.ModuleList(block(words) for _ in range(count))
        self.widen = layer(words)

    def turns(self, height: int, width: int) -> Any:
        return [each.turns(height, width) for each in self.blocks]

    def forward(self, trunk: Tensor, turns: list[Any]) -> Tensor:
        middle = self.narrow(trunk)
        for each, table in zip(self.blocks, turns, strict=True):
            middle = each(middle, table)
        return trunk + self.widen(middle)


class Attention(Block):
    """The two channels of each pair that is turned are moved to the two halves of their head."""

    def __init__(self, words: Words) -> None:
        super().__init__()
        self.heads, shared, channels, values, _, is_learnt = words.numbers(6)
        if shared != self.heads or channels != values or not is_learnt:
            raise SystemExit("the teacher's attention must have equal heads and a learnt rotation")
        self.rms = Rms(words)
        turned = torch.cat([words.matrix(), words.matrix()], 1)
        turned = turned.unflatten(1, (-1, channels // 2, 2)).mT.flatten(1)
        self.project = nn.Parameter(torch.cat([turned, words.matrix()], 1))
        self.combine = nn.Parameter(words.matrix())
        self.angles = words.floats(*words.layer(3))

    def turns(self, height: int, width: int) -> Any:
        places = torch.cartesian_prod(torch.arange(height), torch.arange(width)).flip(1).float()
        angles = torch.einsum("pa,hca->phc", places, self.angles)[:, None, :, None, :]
        cosines, sines = (
            torch.cat([angles.cos()] * 2, 3),
            torch.cat([-angles.sin(), angles.sin()], 3),
        )
        return torch.stack([cosines, sines]).to(self.project)

    def forward(self, trunk: Tensor, turns: Tensor) -> Tensor:
        parts = (self.rms(trunk).flatten(1, 2) @ self.project).unflatten(2, (3, self.heads, 2, -1))
        turned = parts[:, :, :2] * turns[0] + parts[:, :, :2].flip(4) * turns[1]
        heads = [each.flatten(3).transpose(1, 2) for each in (*turned.unbind(2), parts[:, :, 2])]
        mixed = functional.scaled_dot_product_attention(*heads).transpose(1, 2).flatten(2)
        return trunk + (mixed @ self.combine).view_as(trunk)


class FeedForward(Block):
    def __init__(self, words: Words) -> None:
        super().__init__()
        words.numbers(3)
        self.rms = Rms(words)
        self.expand = nn.Parameter(torch.cat([words.matrix(), words.matrix()], 1))
        self.contract = nn.Parameter(words.matrix())

    def forward(self, trunk: Tensor, _: None) -> Tensor:
        values, gates = (self.rms(trunk) @ self.expand).chunk(2, 3)
        return trunk + (functional.silu(values) * gates) @ self.contract


def block(words: Words) -> Block:
    kinds: dict[str, Callable[[Words], Block]] = {
        "ordinary_block": lambda words: Convolutional(words, False),
        "gpool_block": lambda words: Convolutional(words, True),
        "nested_bottleneck_block": Nested,
        "transformer_attention_block": Attention,
        "transformer_ffn_block": FeedForward,
    }
    kind, _ = words.word(), words.word()
    return kinds[kind](words)


class Heads(nn.Module):
    """These stay in single precision."""

    def __init__(self, words: Words, units: list[float]) -> None:
        super().__init__()
        self.units, spare = units, 4 * (words.version >= 17)
        words.layer(spare)
        self.to_policy = Convolution(words)
        self.to_pooled = nn.Sequential(Convolution(words), Norm(words))
        self.from_pool = nn.Parameter(words.matrix())
        self.policy = layer(words)
        self.passes = nn.Sequential(dense(words, words.version >= 15))
        if words.version >= 15:
            self.passes.extend([words.activation(), dense(words, False)])
        words.layer(max(spare - 1, 0))
        self.to_value = nn.Sequential(Convolution(words), Norm(words))
        self.hidden = nn.Sequential(dense(words, True), words.activation())
        self.outcome, self.score = dense(words, True), dense(words, True)
        self.ownership = Convolution(words)

    def forward(self, trunk: Tensor, settings: Tensor) -> Tensor:
        whole = pool(self.to_pooled(trunk), False)
        moves = self.policy(self.to_policy(trunk) + spread(whole @ self.from_pool, trunk))
        policies = torch.cat([moves.flatten(1, 2), self.passes(whole)[:, None]], 1).unbind(2)
        value = self.to_value(trunk)
        hidden = self.hidden(pool(value, True))
        win, loss, void = self.outcome(hidden).unbind(1)
        void = void - 1e4 * settings[:, SUPERKO] * (1 - settings[:, TERRITORY])
        win, loss, void = torch.stack([win, loss, void]).softmax(0)
        _, deviation, lead = self.score(hidden)[:, :3].unbind(1)
        deviation = functional.softplus(deviation) * self.units[2]
        values = torch.stack([win + void / 2, lead * self.units[3] * (1 - void), deviation], 1)
        ownership = self.ownership(value).flatten(1).tanh()
        return torch.cat([policies[0], policies[:2][-1], ownership, values], 1)


def dense(words: Words, has_bias: bool) -> nn.Module:
    weights = words.matrix()
    linear = nn.Linear(*weights.shape, bias=False)
    linear.weight = nn.Parameter(weights.T)
    linear.bias = nn.Parameter(words.bias()) if has_bias else None
    return linear


class Teacher(nn.Module):
    def __init__(self, path: Path, kind: torch.dtype) -> None:
        """The trunk works in that `kind` of number."""
        super().__init__()
        words = Words(path)
        words.numbers(2)
        units = words.numbers(7) if words.version >= 13 else [20.0] * 4
        if words.numbers(8 * (words.version >= 15))[:1] == [1]:
            raise SystemExit(f"{path}: a net that imitates people is no teacher")
        count = words.layer(6)[0]
        ends_in_rms = words.version >= 15 and words.numbers(6)[0]
        self.stem = Convolution(words, PLANES)
        self.from_globals = nn.Parameter(words.matrix())
        self.blocks = nn.ModuleList(block(words) for _ in range(count))
        self.tip = Rms(words, True) if ends_in_rms else Norm(words)
        self.to(kind)
        self.heads = Heads(words, units)
        self.tables: dict[tuple[int, int], list[Any]] = {}

    def forward(self, inputs: Inputs) -> Tensor:
        """A row for each position, as `label/nets.rs` reads it."""
        planes, _, settings = inputs
        board = int(planes.shape[1]), int(planes.shape[2])
        if board not in self.tables:
            self.tables[board] = [each.turns(*board) for each in self.blocks]
        trunk = self.stem(planes) + spread(settings @ self.from_globals.float(), planes)
        for each, table in zip(self.blocks, self.tables[board], strict=True):
            trunk = each(trunk, table)
        return self.heads(self.tip(trunk).float(), settings)
