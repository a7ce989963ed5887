"""The Muon optimiser in float32. PyTorch's own works in bf16, which on a processor without it takes
as long as the rest of a step."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95
# Of the odd polynomial, from Keller Jordan's account of Muon, that drives singular values near 1.
COEFFICIENTS = 3.4445, -4.775, 2.0315
ROUNDS = 5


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
        factor = linear * identity + cubic * gram + quintic * gram @ gram
        product, gram = factor @ product, factor @ gram @ factor
    return product @ matrices


class Muon(torch.optim.Optimizer):
    def __init__(self, groups: list[dict[str, Any]], weight_decay: float) -> None:
        super().__init__(groups, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            by_shape = defaultdict(list)
            for matrix in group["params"]:
                by_shape[matrix.shape].append(matrix)
            for (rows, columns), matrices in by_shape.items():
                rate = group["lr"] * max(1, rows / columns) ** 0.5
                changes = orthogonal(torch.stack([self.ahead(matrix) for matrix in matrices]))
                for matrix, change in zip(matrices, changes, strict=True):
                    matrix.mul_(1 - group["lr"] * group["weight_decay"]).sub_(change, alpha=rate)

    def ahead(self, matrix: Tensor) -> Tensor:
        """The gradient with Nesterov's momentum."""
        assert matrix.grad is not None
        speed: Tensor = self.state[matrix].setdefault("momentum_buffer", torch.zeros_like(matrix))
        return matrix.grad.lerp(speed.lerp_(matrix.grad, 1 - MOMENTUM), MOMENTUM)
