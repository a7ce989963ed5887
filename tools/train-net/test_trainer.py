"""Checks that the trainer, its files and Yose agree on what a net means.

YOSE=target/release/yose python -m unittest discover tools/train-net
"""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import netfile
import torch
from model import GLOBALS, KOMI, Shape, Student, convolve, grown
from muon import orthogonal

BUILT_IN = Path(__file__).parents[2] / "data" / "net.bin"


def inputs():
    torch.manual_seed(1)
    return (torch.rand(2, 7, 9, 32) < 0.2).float(), torch.rand(2, GLOBALS)


class Trainer(unittest.TestCase):
    def assert_alike(self, one, other, tolerance):
        for name in ("policy", "ownership", "win", "lead", "deviation"):
            found, due = (getattr(net(*inputs()), name) for net in (one, other))
            torch.testing.assert_close(found, due, atol=tolerance, rtol=tolerance)

    def test_winograd_agrees_with_the_plain_convolution(self):
        torch.manual_seed(1)
        for height, width, channels, outputs in (19, 19, 48, 48), (4, 6, 32, 80), (12, 7, 64, 32):
            sizes = (5, height, width, channels), (outputs, 9 * channels), (outputs,)
            singles = [torch.randn(size, requires_grad=True) for size in sizes]
            doubles = [array.detach().double().requires_grad_() for array in singles]
            pull = torch.randn(5, height, width, outputs)
            outs = convolve(*singles), convolve(*doubles)
            for out in outs:
                (out * pull).sum().backward()
            gradients = [
                (one.grad, other.grad) for one, other in zip(singles, doubles, strict=True)
            ]
            for found, due in [outs, *gradients]:
                self.assertLess((found - due).norm() / due.norm(), 1e-4)

    def test_muon_evens_out_singular_values(self):
        torch.manual_seed(1)
        for shape in (2, 48, 432), (1, 64, 32):
            scales = torch.logspace(0, -1.5, shape[1])[:, None]
            values = torch.linalg.svdvals(orthogonal(torch.randn(shape) * scales))
            self.assertLess((values - 1).abs().max(), 0.35)

    def test_a_saved_net_loads_as_the_same(self):
        net = Student(Shape(3, 32))
        for weights in net.parameters():
            weights.data.normal_(0, 0.05)
        with tempfile.TemporaryDirectory() as folder:
            netfile.save(net, 12, Path(folder) / "net.bin")
            again, samples = netfile.load(Path(folder) / "net.bin")
        self.assertEqual(samples, 12)
        self.assert_alike(net, again, 0.01)

    def test_a_grown_net_starts_as_the_same(self):
        net, _ = netfile.load(BUILT_IN)
        self.assert_alike(
            net, grown(net, Shape(net.shape.blocks + 2, net.shape.channels + 16)), 0.01
        )

    def test_yose_reads_the_net_as_the_trainer_does(self):
        net, _ = netfile.load(BUILT_IN)
        # Without the prior and the outlook, the inputs of an empty board are simple to state.
        net.stem.data.view(len(net.stem), 9, -1)[..., -2:] = 0
        planes, settings = torch.zeros(1, 7, 9, 32), torch.zeros(1, GLOBALS)
        planes[..., 0], settings[0, KOMI], settings[0, 9:11] = 1, -6.5 / 20, 1
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "net.bin"
            netfile.save(net, 0, path)
            out = netfile.load(path)[0](planes, settings)
            command = [os.environ["YOSE"], "--net", path, "--kernels", "f32", "--rules", "japanese"]
            script = "boardsize 9 7\nkomi 6.5\nkata-raw-nn 0\nquit\n"
            words = subprocess.check_output(command, input=script, text=True).split()

        def field(name, count):
            return torch.tensor([float(word) for word in words[words.index(name) + 1 :][:count]])

        for name, due in {
            "whiteLoss": out.win.sigmoid(),
            "whiteLead": -out.lead,
            "policy": out.policy.softmax(1)[0, :-1],
            "whiteOwnership": -(out.ownership[0] / 2).tanh(),
        }.items():
            torch.testing.assert_close(field(name, len(due)), due, atol=0.002, rtol=0.002)
