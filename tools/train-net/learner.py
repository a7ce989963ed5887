"""One step of learning, and the figures that show how far the student is from its teacher."""

import copy
import functools
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from device import DEVICE, HAS_CUDA, WORKING, Replayer, upload
from labels import Batch, Board, Chunk, batch
from losses import errors, losses, total_loss, turns
from model import Student, Watch
from muon import Muon
from torch import Tensor

# The net that is saved is an average over about this many steps.
AVERAGED_STEPS = 500
WARM_UP_STEPS = 300
# Of the rate of learning.
ADAM_SHARE = 0.25
LONGEST_GRADIENT = 3.0
# A channel whose mean falls below this no longer learns.
DEAD = 1e-6
# Compiling takes a minute or two for each board, which only these repay.
COMPILED = Board(19, 19), Board(9, 9)


class Learner:
    """Muon trains the hidden matrices, which takes far fewer samples than Adam, and Adam the rest."""

    def __init__(self, net: Student, threads: int, compiles: bool) -> None:
        self.threads = ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,))
        self.replayer = Replayer()
        self.net = net.to(DEVICE)
        self.average = copy.deepcopy(self.net).requires_grad_(False).eval()
        self.weights, hidden = list(net.parameters()), net.hidden()
        self.muon = Muon(hidden, weight_decay=0.02)
        inner = {each.weights for each in hidden}
        self.rest = [each for each in self.weights if each not in inner]
        self.adam = torch.optim.AdamW(
            self.rest, betas=(0.9, 0.99), weight_decay=0.02, fused=True, capturable=HAS_CUDA
        )
        self.compiled = torch.compile(self.loss, dynamic=False) if compiles else self.loss

    def loss(self, labels: Batch, pull: Tensor) -> Tensor:
        return total_loss(self.net(labels.inputs, pull), labels)

    def gradient(self, board: Board, rows: Tensor, symmetries: Tensor, rate: Tensor) -> Tensor:
        """The loss, and then its gradient for all the weights, in one row."""
        torch.set_flush_denormal(True)
        # A hundredth more ownership everywhere is 3.6 points. At a high rate that noise would
        # swamp every other gradient.
        pull = (0.7 - 50 * rate).clamp(min=0.15)
        function = self.compiled if board in COMPILED else self.loss
        loss = function(batch(board, rows, symmetries, WORKING), pull)
        parts = loss.detach(), *torch.autograd.grad(loss, self.weights)
        return torch.cat([part.flatten() for part in parts])

    @torch.no_grad()
    def update(self, found: Tensor, rate: Tensor, newness: Tensor) -> Tensor:
        """Takes a step down the gradient that was `found`, and returns the loss."""
        gradient = found[1:] * (LONGEST_GRADIENT / found[1:].norm()).clamp(max=1)
        parts = gradient.nan_to_num(0, 0, 0).split([each.numel() for each in self.weights])
        gradients = {
            each: part.view_as(each) for each, part in zip(self.weights, parts, strict=True)
        }
        self.muon.step(gradients, rate)
        for each in self.rest:
            each.grad = gradients[each]
        self.adam.param_groups[0]["lr"] = ADAM_SHARE * rate
        self.adam.step()
        means = list(self.average.parameters())
        changes = torch._foreach_sub(self.weights, means)
        torch._foreach_mul_(changes, newness)
        torch._foreach_add_(means, changes)
        return found[0].clone()

    def step(
        self, parts: list[Chunk], rate: float, steps: int, random: np.random.Generator
    ) -> Tensor:
        """The threads share out the `parts` of a batch."""
        figures = rate * min(steps / WARM_UP_STEPS, 1), 1 / min(AVERAGED_STEPS, 1 + steps / 10)
        pace, newness = upload(np.array(figures, np.float32))
        # A pair is turned as one, so that the errors which it shares cancel.
        symmetries = [upload(random.integers(8, size=len(it.rows) // 2).repeat(2)) for it in parts]

        def gradient(part: Chunk, turned: Tensor) -> Tensor:
            function = functools.partial(self.gradient, part.board)
            return self.replayer.run(part.board, function, upload(part.rows), turned, pace)

        found = list((map if HAS_CUDA else self.threads.map)(gradient, parts, symmetries))
        return self.replayer.run(None, self.update, torch.stack(found).mean(0), pace, newness)

    def examine(self, kept_out: Chunk) -> dict[str, float]:
        """Means over pairs that it never learns from, for the net that would be saved."""
        found: defaultdict[str, list[Tensor]] = defaultdict(list)
        count = 512 if HAS_CUDA else 64
        for rows in upload(kept_out.rows[: len(kept_out.rows) // count * count]).split(count):
            labels = batch(kept_out.board, rows, rows.new_zeros(count, dtype=torch.long), WORKING)
            out = self.average(labels.inputs)
            parts = losses(out, labels)
            choice = out.policy.masked_fill(~labels.legal, -1e4).argmax(1, keepdim=True)
            figures = {name: parts[name] for name in ("optimistic", "ownership", "win")}
            figures["lead_error"], figures["foreseen"] = errors(out, labels)[1], out.lead_error
            due = turns(labels.lead, labels)
            figures["turn_error"] = (out.turn[::2] - due).abs()
            figures["pair_error"] = (turns(out.lead, labels) - due).abs()
            figures["professional"] = labels.played.gather(1, choice)[::2].float()
            for name, figure in figures.items():
                found[name].append(figure.mean())
        watches = [each.mean for each in self.net.modules() if isinstance(each, Watch)]
        found["dead"] = [(torch.cat(watches) < DEAD).float().mean()]
        return {name: float(torch.stack(means).mean()) for name, means in found.items()}
