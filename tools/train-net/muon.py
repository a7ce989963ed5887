"""The Muon optimiser in float32. PyTorch's own works in bf16, which on a processor without it takes
as long as the rest of a step."""

from collections import defaultdict
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

MOMENTUM = 0.95
# Of the odd polynomial, from Keller Jordan's account of Muon, that drives singular values near 1.
COEFFICIENTS = 3.4445, -4.775, 2.0315
ROUNDS = 5
# A change along a matrix's mean input shifts a whole channel. Without normalisation the net would
# escape such shifts by letting most of its ReLUs die, so this share of them is taken out.
CENTRING = 0.9


def orthogonal(matrices: Tensor) -> Tensor:
    """A stack of matrices with the same singular vectors, and all singular values about 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonal(matrices.mT).mT
    matrices = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    linear, cubic, quintic = COEFFICIENTS
    # The rounds work on the small square, and reach the wide matrices once.
    gram = matrices @ matrices.mT
    product = identity = torch.eye(gram.shape[1], device=gram.device)
    for _ in range(ROUNDS):
        factor = torch.baddbmm(identity * linear + cubic * gram, gram, gram, alpha=quintic)
        product, gram = factor @ product, factor @ gram @ factor
    return product @ matrices


class Hidden(NamedTuple):
    """A matrix that Muon trains."""

    weights: Tensor
    # Follows the mean of each channel that it reads.
    mean_input: Tensor
    # Of the rate of learning.
    share: float


class Muon:
    """Matrices of one shape and share take their steps together."""

    def __init__(self, matrices: list[Hidden], weight_decay: float) -> None:
        groups = defaultdict(list)
        for each in matrices:
            groups[each.weights.shape, each.mean_input.shape, each.share].append(each)
        self.groups, self.weight_decay = list(groups.values()), weight_decay
        self.speeds = [
            torch.stack([torch.zeros_like(each.weights) for each in group]) for group in self.groups
        ]

    @torch.no_grad()
    def step(self, gradients: dict[Tensor, Tensor], rate: Tensor) -> None:
        for group, speed in zip(self.groups, self.speeds, strict=True):
            weights, (rows, columns) = [each.weights for each in group], speed.shape[1:]
            gradient = torch.stack([gradients[each] for each in weights])
            change = orthogonal(gradient.lerp(speed.lerp_(gradient, 1 - MOMENTUM), MOMENTUM))
            means = torch.stack([each.mean_input for each in group])
            along = functional.normalize(means.repeat(1, columns // means.shape[1]))[:, None]
            change = torch.baddbmm(change, change @ along.mT, along, alpha=-CENTRING)
            change = change * max(1, rows / columns) ** 0.5
            change = change.add(torch.stack(weights), alpha=self.weight_decay)
            torch._foreach_sub_(weights, (change * (group[0].share * rate)).contiguous().unbind())
