"""The convolution and the pooling of `kernels/lib.rs`, as steps that PyTorch can differentiate."""

import ctypes
import functools
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

POOLED = 16
HAS_VECTORS = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
BUILDING = threading.Lock()


def take(points: Tensor) -> bool:
    """Whether the kernels can work on this tensor."""
    return HAS_VECTORS and points.is_cpu and points.dtype == torch.float32


@functools.cache
def library() -> ctypes.CDLL:
    """Builds the kernels for this very processor."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        built = Path(folder) / "kernels.dll"
        flags = ["--edition=2024", "--crate-type=cdylib", "-Copt-level=3", "-Ctarget-cpu=native"]
        source = Path(__file__).with_suffix("") / "lib.rs"
        subprocess.run(["rustc", *flags, "-Ccodegen-units=1", source, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def call(name: str, points: Tensor, outputs: int, *others: Tensor | bool | None) -> None:
    shape = (ctypes.c_size_t * 5)(*points.shape, outputs)
    words = [each.data_ptr() if isinstance(each, Tensor) else each for each in (points, *others)]
    with BUILDING:
        function = library()[name]
    function(shape, *map(ctypes.c_void_p, words))


class Convolve(torch.autograd.Function):
    """Also hands back its input. Where a skip connection takes that, its gradient comes back here
    and is added to in place, which saves a pass through memory."""

    @staticmethod
    def forward(
        context: Any, points: Tensor, weights: Tensor, bias: Tensor, residual: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        assert points.is_contiguous() and (residual is None or residual.is_contiguous())
        weights, outputs = weights.contiguous(), len(weights)
        context.save_for_backward(points, weights)
        context.set_materialize_grads(False)
        taps = weights.view(outputs, 9, points.shape[3]).permute(2, 1, 0).contiguous()
        out = points.new_empty(*points.shape[:3], outputs)
        call("forward", points, outputs, taps, bias.contiguous(), residual, out)
        return out, points

    @staticmethod
    def backward(context: Any, *gradients: Any) -> tuple[Tensor | None, ...]:
        (points, weights), (of_out, of_points) = context.saved_tensors, gradients
        of_out, adds = of_out.contiguous(), of_points is not None
        if context.needs_input_grad[0]:
            of_points = of_points.contiguous() if adds else torch.empty_like(points)
        of_weights, of_bias = torch.empty_like(weights), weights.new_empty(len(weights))
        arrays = weights, of_out, of_weights, of_bias, of_points
        call("backward", points, len(weights), *arrays, adds)
        return of_points, of_weights, of_bias, of_out if context.needs_input_grad[3] else None


class Pool(torch.autograd.Function):
    """Works in place, both ways."""

    @staticmethod
    def forward(context: Any, points: Tensor, segments: Tensor) -> Tensor:
        segments, slopes = segments.contiguous(), points.new_empty(*points.shape[:3], POOLED)
        call("pool", points, 0, segments, slopes)
        context.save_for_backward(segments, slopes)
        context.mark_dirty(points)
        return points

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        of_points = gradients[0].contiguous()
        call("unpool", of_points, 0, *context.saved_tensors)
        return of_points, None
