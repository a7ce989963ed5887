"""The device that the nets run on, and what it takes to keep a GPU busy."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor

HAS_CUDA = torch.cuda.is_available()
DEVICE = torch.device("cuda" if HAS_CUDA else "mps" if torch.backends.mps.is_available() else "cpu")
# The type that the student's trunk works in.
WORKING = torch.bfloat16 if HAS_CUDA and torch.cuda.is_bf16_supported() else torch.float32


def upload(array: NDArray[Any]) -> Tensor:
    """A tensor on the device, without waiting for a GPU."""
    tensor = torch.from_numpy(array)
    return tensor.pin_memory().to(DEVICE, non_blocking=True) if HAS_CUDA else tensor.to(DEVICE)


class Replayer:
    """Runs functions of tensors as CUDA graphs: Python takes longer to start a step's many kernels
    than a GPU does to run them."""

    # The first runs choose kernels and make an optimiser's state, which must not be recorded.
    REHEARSALS = 3

    def __init__(self) -> None:
        self.runs: Counter[Hashable] = Counter()
        self.graphs: dict[Hashable, tuple[torch.cuda.CUDAGraph, list[Tensor], Tensor]] = {}
        if HAS_CUDA:
            # The default stream cannot be recorded.
            torch.cuda.set_stream(torch.cuda.Stream())
            self.memory = torch.cuda.graph_pool_handle()

    def run(self, key: Hashable, function: Callable[..., Tensor], *given: Tensor) -> Tensor:
        """One `key` stands for one function and the shapes of its arguments."""
        self.runs[key] += 1
        if not HAS_CUDA or self.runs[key] <= self.REHEARSALS:
            return function(*given)
        if key not in self.graphs:
            graph, slots = torch.cuda.CUDAGraph(), [each.clone() for each in given]
            with torch.cuda.graph(graph, self.memory, torch.cuda.current_stream()):
                self.graphs[key] = graph, slots, function(*slots)
        graph, slots, result = self.graphs[key]
        for slot, each in zip(slots, given, strict=True):
            slot.copy_(each)
        graph.replay()
        # The graphs share their memory, so the next one may write over it.
        return result.clone()
