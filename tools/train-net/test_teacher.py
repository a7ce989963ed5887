"""Checks that the GPU's teacher reads a model file as Yose does, on a random net with every block."""

import gzip
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import torch
from model import GLOBALS, KOMI, Inputs
from teacher import Teacher


def floats(*shape, mean=0.0):
    values = mean + torch.randn(shape) / shape[0] ** 0.5 / (1 + 3 * mean)
    return b"@BIN@" + values.numpy().astype("<f4").tobytes()


def matrix(inputs, outputs):
    return [f"matrix {inputs} {outputs}", floats(inputs, outputs)]


def biased(inputs, outputs):
    return [*matrix(inputs, outputs), f"bias {outputs}", floats(outputs)]


def convolution(side, inputs, outputs):
    return [f"conv {side} {side} {inputs} {outputs} 1 1", floats(side * side * inputs, outputs)]


def norm(count):
    figures = [floats(count, mean=mean) for mean in (0, 1, 1, 0)]
    return [f"norm {count} 0.001 1 1", *figures, "act ACTIVATION_MISH"]


def layer(side, inputs, outputs):
    return norm(inputs) + convolution(side, inputs, outputs)


def model_file():
    torch.manual_seed(1)
    parts = ["tiny 15 22 19 20 20 20 20 40 0.25 150" + " 0" * 8, "trunk 2 8 1 1 1 1 1" + " 0" * 5]
    parts += convolution(3, 22, 8) + matrix(19, 8)
    parts += ["gpool_block a", *layer(3, 8, 5), *convolution(3, 8, 3), *norm(3), *matrix(9, 5)]
    parts += [*layer(3, 5, 8), "nested_bottleneck_block b 3", *layer(1, 8, 6)]
    parts += ["ordinary_block c", *layer(3, 6, 6), *layer(3, 6, 6)]
    parts += ["transformer_attention_block d 2 2 4 4 1 1", "rms 6 0.001", floats(6, mean=1)]
    parts += [*matrix(6, 8), *matrix(6, 8), *matrix(6, 8), *matrix(8, 6), "rope 2 2 2", floats(8)]
    parts += ["transformer_ffn_block e 6 7 1", "rms 6 0.001", floats(6, mean=1)]
    parts += [*matrix(6, 7), *matrix(6, 7), *matrix(7, 6), *layer(1, 6, 8)]
    parts += ["tip 8 0.001 1 0", floats(8, mean=1), floats(8), "act ACTIVATION_SILU"]
    parts += ["policy", *convolution(1, 8, 4), *convolution(1, 8, 3), *norm(3), *matrix(9, 4)]
    parts += [*layer(1, 4, 2), *biased(9, 4), "act ACTIVATION_RELU", *matrix(4, 2)]
    parts += ["value", *convolution(1, 8, 4), *norm(4), *biased(12, 5), "act ACTIVATION_RELU"]
    parts += [*biased(5, 3), *biased(5, 6), *convolution(1, 4, 1)]
    return b"".join((part.encode() if isinstance(part, str) else part) + b"\n" for part in parts)


class Teachers(unittest.TestCase):
    def test_yose_reads_the_teacher_as_pytorch_does(self):
        planes, settings = torch.zeros(1, 5, 6, 32), torch.zeros(1, GLOBALS)
        # Black has just played B4, and White is to move under Japanese rules.
        planes[..., 0] = planes[0, 1, 1, 2] = planes[0, 1, 1, 9] = 1
        settings[0, KOMI], settings[0, 9:11] = 7.5 / 20, 1
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "teacher.bin.gz"
            path.write_bytes(gzip.compress(model_file()))
            row = Teacher(path, torch.float32)(Inputs(planes, planes, settings))[0].detach()
            command = [os.environ["YOSE"], "--net", path, "--kernels", "f32", "--rules", "japanese"]
            script = "boardsize 6 5\nkomi 6.5\nplay b B4\nkata-raw-nn 0 1\nquit\n"
            words = subprocess.check_output(command, input=script, text=True).split()
        _, optimistic, ownership, _, lead, _ = row.split([31, 31, 30, 1, 1, 1])
        policy = optimistic.index_fill(0, torch.tensor([7]), -torch.inf).softmax(0)[:-1]
        for name, due in {"policy": policy, "whiteOwnership": ownership, "whiteLead": lead}.items():
            found = [float(word) for word in words[words.index(name) + 1 :][: len(due)]]
            torch.testing.assert_close(torch.tensor(found).nan_to_num(), due, atol=1e-3, rtol=1e-3)
