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
from labels import Board, batch
from losses import hint_loss, turns
from model import GLOBALS, KOMI, Inputs, Shape, Student, convolve, grown, pooled
from muon import orthogonal
from netfile import Schooling

SAME = (
    "policy",
    "optimistic",
    "ownership",
    "win",
    "lead",
    "deviation",
    "turn",
    "winloss_error",
    "lead_error",
)


def inputs():
    torch.manual_seed(1)
    planes = (torch.rand(2, 7, 9, 32) < 0.2).double()
    return Inputs(planes, torch.randint(9, (2, 2, 63)).byte(), torch.rand(2, GLOBALS))


def scrambled(shape):
    torch.manual_seed(2)
    net = Student(shape)
    for weights in net.parameters():
        weights.data.normal_(0, 0.05)
    return net


class Trainer(unittest.TestCase):
    def assert_alike(self, one, other, tolerance):
        for name in SAME:
            found, due = (getattr(net(inputs()), name) for net in (one, other))
            torch.testing.assert_close(found, due, atol=tolerance, rtol=tolerance)

    def assert_kernel_agrees(self, layer, sizes):
        """Single precision runs on the kernels, and double on PyTorch's own layers."""
        torch.manual_seed(1)
        singles = [torch.randn(size, requires_grad=True) for size in sizes]
        doubles = [array.detach().double().requires_grad_() for array in singles]
        outs = layer(*singles), layer(*doubles)
        pull = torch.randn(outs[0].shape)
        for out in outs:
            (out * pull).sum().backward()
        gradients = [(one.grad, other.grad) for one, other in zip(singles, doubles, strict=True)]
        for found, due in [outs, *gradients]:
            self.assertLess((found - due).norm() / due.norm(), 0.015)

    def test_the_kernels_convolve_as_pytorch_does(self):
        def layer(points, weights, bias, residual):
            out, again = convolve(points, weights, bias, residual)
            return torch.cat([out, again], 3)

        for *board, channels, outputs in (19, 19, 64, 64), (4, 6, 32, 80), (12, 7, 48, 32):
            filters = (outputs, 9 * channels), (outputs,)
            self.assert_kernel_agrees(
                layer, [(5, *board, channels), *filters, (5, *board, outputs)]
            )

    def test_the_kernels_pool_as_pytorch_does(self):
        segments = inputs().segments[0]
        self.assert_kernel_agrees(lambda points: pooled(points + 0, segments), [(2, 7, 9, 48)])

    def test_muon_evens_out_singular_values(self):
        torch.manual_seed(1)
        for shape in (2, 48, 432), (1, 64, 32):
            scales = torch.logspace(0, -1.5, shape[1])[:, None]
            values = torch.linalg.svdvals(orthogonal(torch.randn(shape) * scales))
            self.assertLess((values - 1).abs().max(), 0.35)

    def test_hints_cost_what_the_trunk_cannot_tell_of_them(self):
        torch.manual_seed(1)
        trunk = torch.randn(40, 9, 9, 16).relu().requires_grad_()
        told, untold = (
            9 * trunk.detach().flatten(0, 2) @ torch.randn(16, 4) + 5,
            torch.randn(3240, 4),
        )
        self.assertLess(hint_loss(trunk, told), 0.001)
        self.assertGreater(hint_loss(trunk, 20 * untold), 0.98)
        self.assertEqual(hint_loss(trunk, untold[:, :0]), 0)
        mixed = told + 20 * untold
        before = hint_loss(trunk, mixed)
        after = hint_loss(trunk - 400 * torch.autograd.grad(before, trunk)[0], mixed)
        self.assertLess(after, 0.95 * before)

    def test_hints_turn_with_the_board(self):
        for board in Board(5, 5, 2), Board(6, 5, 2), Board(5, 5, 0):
            rows = torch.zeros(8, sum(board.fields()), dtype=torch.uint8)
            *_, ownership, hints = rows.split(board.fields(), 1)
            ownership[:] = torch.arange(board.area) + torch.arange(8)[:, None]
            hints[:] = ownership.repeat_interleave(board.hints, 1)
            labels = batch(board, rows, torch.arange(8), torch.float32)
            due = 127 * labels.ownership.view(-1, 1).expand(-1, board.hints)
            torch.testing.assert_close(labels.hints, due)

    def test_the_turn_is_the_same_at_any_two_komis(self):
        """A count of 9 for the mover, and of -4 for him after he has handed the turn over."""
        board = Board(5, 5)
        rows = torch.zeros(4, sum(board.fields()), dtype=torch.uint8)
        labels = batch(board, rows, torch.zeros(4, dtype=torch.long), torch.float32)
        komis = torch.tensor([-6.5, 6.5, -6.5, -5.5])
        labels.inputs.settings[:, KOMI] = komis / 20
        found = turns(torch.tensor([9, 4, 9, 4]) + komis, labels)
        torch.testing.assert_close(found, torch.tensor([13.0, 13.0]))

    def test_a_saved_net_loads_as_the_same(self):
        net = scrambled(Shape(3, 32))
        with tempfile.TemporaryDirectory() as folder:
            netfile.save(net, Schooling(12, 1.5), Path(folder) / "net.bin")
            again, schooling = netfile.load(Path(folder) / "net.bin")
        self.assertEqual(schooling, (12, 1.5))
        self.assert_alike(net, again, 0.01)

    def test_a_grown_net_starts_as_the_same(self):
        net = scrambled(Shape(4, 32))
        self.assert_alike(net, grown(net, Shape(6, 48)), 1e-4)

    def test_yose_reads_the_net_as_the_trainer_does(self):
        net = scrambled(Shape(4, 32))
        # With the planes that are hard to state here left out, two black stones part the board.
        net.stem.data.view(len(net.stem), 9, -1)[..., 3:] = 0
        planes, settings = torch.zeros(1, 7, 9, 32).double(), torch.zeros(1, GLOBALS)
        planes[..., 0] = planes[0, 0, 1, 2] = planes[0, 1, 0, 2] = 1
        settings[0, KOMI], settings[0, 6], settings[0, 9:11] = 8.5 / 20, -2 * (1 - 8 / 63), 1
        chains, groups = torch.full((2, 7, 9), 3).byte()
        chains[0, 0], chains[0, 1], chains[1, 0] = 0, 1, 2
        groups[0, :3] = groups[1, :2] = groups[2, 0] = 0
        segments = torch.stack([chains, groups]).view(2, 1, 63)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "net.bin"
            netfile.save(net, Schooling(), path)
            out = netfile.load(path)[0](Inputs(planes, segments, settings))
            command = [os.environ["YOSE"], "--net", path, "--kernels", "f32", "--rules", "japanese"]
            script = "boardsize 9 7\nkomi 6.5\nplay b B7\nplay b A6\nkata-raw-nn 0\nquit\n"
            words = subprocess.check_output(command, input=script, text=True).split()

        def field(name, count):
            return torch.tensor([float(word) for word in words[words.index(name) + 1 :][:count]])

        # White may play neither on the stones nor in the corner between them.
        policy = out.policy[0].index_fill(0, torch.tensor([0, 1, 9]), -torch.inf).softmax(0)
        for name, due in {
            "whiteWin": out.win.sigmoid(),
            "whiteLead": out.lead,
            "shorttermWinlossError": out.winloss_error,
            "shorttermScoreError": out.lead_error,
            "policy": policy[:-1],
            "whiteOwnership": (out.ownership[0] / 2).tanh(),
        }.items():
            found = field(name, len(due)).nan_to_num()
            torch.testing.assert_close(found, due, atol=0.002, rtol=0.002)
