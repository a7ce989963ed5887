#!/usr/bin/env python3
"""Times one of KataGo's nets on 19x19 in ONNX Runtime and OpenVINO, and in Yose, on one thread.

It needs onnx, onnxruntime and openvino from PyPI, beside PyTorch.
"""

import argparse
import functools
import json
import statistics
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import onnxruntime
import openvino
import torch
from model import GLOBALS, PLANES, Inputs
from onnxruntime.quantization import quantize_dynamic
from teacher import Teacher
from torch import Tensor, nn


class Graph(nn.Module):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.net = Teacher(path, torch.float32).requires_grad_(False)
        self.net.tables[19, 19] = [each.turns(19, 19) for each in self.net.blocks]

    def forward(self, planes: Tensor, settings: Tensor) -> Tensor:
        return self.net(Inputs(planes, planes, settings))


def speed(run: Callable[[], object]) -> float:
    return 1 / statistics.median(timeit.repeat(run, number=1, repeat=9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yose", type=Path)
    parser.add_argument("net", type=Path)
    options = parser.parse_args()
    torch.set_num_threads(1)
    given = {"planes": torch.rand(1, 19, 19, PLANES).round(), "settings": torch.zeros(1, GLOBALS)}
    arrays = {name: tensor.numpy() for name, tensor in given.items()}
    with tempfile.TemporaryDirectory() as folder:
        floats, rounded = (f"{folder}/{name}.onnx" for name in ("floats", "rounded"))
        graph = Graph(options.net)
        torch.onnx.export(graph, (*given.values(),), floats, input_names=[*given], dynamo=False)
        quantize_dynamic(floats, rounded, op_types_to_quantize=["MatMul"], per_channel=True)
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1
        for name, path in ("ONNX Runtime", floats), ("ONNX Runtime, 8-bit matrices", rounded):
            session = onnxruntime.InferenceSession(path, settings)
            print(f"{name}: {speed(functools.partial(session.run, None, arrays)):.1f} a second")
        model = openvino.Core().compile_model(floats, "CPU", {"INFERENCE_NUM_THREADS": 1})
        print(f"OpenVINO: {speed(lambda: model(arrays)):.1f} a second")
    bench = [options.yose, "bench", "--net", options.net, "--set", "size=19", "--json"]
    board = json.loads(subprocess.check_output(bench))["boards"][0]
    print(f"Yose, in a search: {board['evaluations_per_second']:.1f} a second")


if __name__ == "__main__":
    main()
