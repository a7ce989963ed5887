"""A ReLU and a 3x3 convolution through `winograd.rs`, for processors that train in float32."""

import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import torch
from torch import Tensor


@functools.cache
def library() -> ctypes.CDLL:
    """Builds the kernels for this very processor."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        built = Path(folder) / "winograd.dll"
        flags = ["--edition=2024", "--crate-type=cdylib", "-Copt-level=3", "-Ctarget-cpu=native"]
        source = Path(__file__).with_suffix(".rs")
        subprocess.run(["rustc", *flags, source, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def call(name: str, points: Tensor, outputs: int, *others: Tensor | None) -> None:
    shape = (ctypes.c_size_t * 5)(*points.shape, outputs)
    arrays = [None if array is None else array.data_ptr() for array in (points, *others)]
    library()[name](shape, *map(ctypes.c_void_p, arrays))


class Winograd(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, points: Tensor, weights: Tensor, bias: Tensor) -> Tensor:
        points, weights, outputs = points.contiguous(), weights.contiguous(), len(weights)
        context.save_for_backward(points, weights)
        taps = weights.view(outputs, 9, points.shape[3]).permute(2, 1, 0).contiguous()
        out = points.new_empty(*points.shape[:3], outputs)
        call("forward", points, outputs, taps, bias.contiguous(), out)
        return out

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, Tensor, Tensor]:
        (points, weights), of_out = context.saved_tensors, gradients[0].contiguous()
        of_points = torch.empty_like(points) if context.needs_input_grad[0] else None
        of_weights, of_bias = torch.empty_like(weights), weights.new_zeros(len(weights))
        call("backward", points, len(weights), weights, of_out, of_points, of_weights, of_bias)
        return of_points, of_weights, of_bias
