"""One step of learning, and the figures that show how far the student is from its teacher."""

import copy
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from labels import Batch, Rows, batch
from model import Means, Outputs, Student
from muon import Muon
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

# The share of the policy's target that is the professional's own move, where there is one.
HUMAN_SHARE = 0.2
SOFTENING = 2.5
WEIGHTS = {
    "policy": 1.0,
    "soft": 1.5,
    "ownership": 8.0,
    "win": 1.5,
    "lead": 0.25,
    "pair": 0.7,
    "deviation": 0.3,
    "turn": 0.3,
    "errors": 0.1,
}
# The net that is saved is an average over about this many steps.
AVERAGED_STEPS = 400
WARM_UP_STEPS = 200


def divergence(logits: Tensor, target: Tensor, legal: Tensor) -> Tensor:
    logs = logits.masked_fill(~legal, -1e4).log_softmax(1)
    return (target * (target.clamp(min=1e-12).log() - logs)).sum(1).mean()


def binary_divergence(logits: Tensor, target: Tensor) -> Tensor:
    floor = functional.binary_cross_entropy(target, target)
    return functional.binary_cross_entropy_with_logits(logits, target) - floor


def turns(side: Outputs | Batch, pairs: Tensor) -> Tensor:
    """The two leads of a pair add up to what the turn is worth."""
    return side.lead[pairs] + side.lead[pairs + 1]


def turn_loss(found: Tensor, labels: Batch) -> Tensor:
    due = turns(labels, labels.pairs)
    error = (found - due) / (1.0 + 0.15 * due.abs())
    total = functional.smooth_l1_loss(error, torch.zeros_like(error), reduction="sum")
    return total / len(labels.lead)


def errors(out: Outputs, labels: Batch) -> tuple[Tensor, Tensor]:
    """How far the student is from the teacher, in win - loss and in the lead."""
    return 2 * (out.win.sigmoid() - labels.win).abs(), (out.lead - labels.lead).abs()


def error_loss(foreseen: Tensor, error: Tensor, least: float) -> Tensor:
    """Least where the mean error is foreseen, as for a Laplace distribution."""
    ratio = (error.detach() + least) / (foreseen + least)
    return (ratio - ratio.log() - 1).mean()


def losses(out: Outputs, labels: Batch, human_share: float) -> dict[str, Tensor]:
    logs = labels.policy.masked_fill(~labels.legal, -60)
    share = human_share * (labels.played >= 0)[:, None]
    policy = (logs.softmax(1) * (1 - share)).scatter_add(1, labels.played.clamp(0)[:, None], share)
    # An error counts for less where the score is still in doubt.
    error = (out.lead - labels.lead) / (1.0 + 0.18 * labels.deviation)
    doubts = [(1 + side.deviation).log() for side in (out, labels)]
    winloss_error, lead_error = errors(out, labels)
    return {
        "policy": divergence(out.policy, policy * labels.legal, labels.legal),
        "soft": divergence(out.soft_policy, (logs / SOFTENING).softmax(1), labels.legal),
        "ownership": binary_divergence(out.ownership, (1 + labels.ownership) / 2),
        "win": binary_divergence(out.win, labels.win.clamp(0, 1)),
        "lead": functional.smooth_l1_loss(error, torch.zeros_like(error)),
        # In single leads the turn is small beside the errors that a pair shares, and learnt late.
        "pair": turn_loss(turns(out, labels.pairs), labels),
        "turn": turn_loss(
            torch.stack([out.turn[labels.pairs], out.turn[labels.pairs + 1]]), labels
        ),
        "errors": error_loss(out.winloss_error, winloss_error, 0.01)
        + error_loss(out.lead_error, lead_error, 0.1),
        "deviation": functional.smooth_l1_loss(doubts[0], doubts[1]),
    }


def working_tensor() -> Tensor:
    """An empty tensor on the best device, in the fastest type that it has."""
    if torch.cuda.is_available():
        halves = torch.cuda.is_bf16_supported()
        return torch.empty(0, dtype=torch.bfloat16 if halves else torch.float32, device="cuda")
    return torch.empty(0, device="mps" if torch.backends.mps.is_available() else "cpu")


class Learner:
    """Muon trains the hidden matrices, which takes far fewer samples than Adam, and Adam the rest."""

    def __init__(self, net: Student, threads: int) -> None:
        self.means: Means = {}
        self.threads = ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,))
        self.like = working_tensor()
        self.net = net.to(self.like.device)
        self.average = copy.deepcopy(self.net).requires_grad_(False)
        named = dict(net.named_parameters())
        inner = [named.pop(name) for name in list(named) if re.search(r"^to_|first$", name)]
        last = [named.pop(name) for name in list(named) if name.endswith("second")]
        groups = [{"params": inner, "share": 1.0}, {"params": last, "share": 0.3}]
        self.muon = Muon(groups, weight_decay=0.03)
        rest = [{"params": list(named.values()), "share": 0.12}]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.02, fused=True)

    def gradients(
        self, rows: Rows, symmetries: NDArray[np.int64], rate: float
    ) -> tuple[Tensor, ...]:
        """The loss, and then its gradient for each parameter."""
        torch.set_flush_denormal(True)
        labels = batch(rows, symmetries, self.like)
        # A hundredth more ownership everywhere is 3.6 points. At a high rate that noise would
        # swamp every other gradient.
        out = self.net(labels.inputs, self.means, pull=max(0.7 - 50 * rate, 0.15))
        parts = losses(out, labels, HUMAN_SHARE)
        loss = torch.stack([WEIGHTS[name] * part for name, part in parts.items()]).sum()
        return loss.detach(), *torch.autograd.grad(loss, list(self.net.parameters()))

    def step(
        self, parts: list[Rows], rate: float, steps: int, random: np.random.Generator
    ) -> float:
        """The threads share out the `parts` of a batch."""
        symmetries = [random.integers(8, size=len(rows)) for rows in parts]
        found = self.threads.map(self.gradients, parts, symmetries, [rate] * len(parts))
        loss, *gradients = (torch.stack(each).mean(0) for each in zip(*found, strict=True))
        weights = list(self.net.parameters())
        for weight, gradient in zip(weights, gradients, strict=True):
            weight.grad = gradient
        torch.nn.utils.clip_grad_norm_(weights, 3.0, error_if_nonfinite=True, foreach=True)
        for group in self.muon.param_groups + self.adam.param_groups:
            group["lr"] = group["share"] * rate * min(steps / WARM_UP_STEPS, 1)
        before = {matrix: matrix.detach().clone() for matrix in self.means}
        self.muon.step()
        self.adam.step()
        with torch.no_grad():
            # A change along the mean input shifts a whole channel. Without normalisation the net
            # would escape such shifts by letting most of its ReLUs die.
            for matrix, mean in self.means.items():
                along = functional.normalize(mean.repeat(matrix.shape[1] // len(mean)), dim=0)
                matrix.addr_((matrix - before[matrix]) @ along, along, alpha=-0.9)
            for mean, latest in zip(self.average.parameters(), weights, strict=True):
                mean.lerp_(latest, 1 / min(AVERAGED_STEPS, 1 + steps / 10))
        return float(loss)

    def examine(self, rows: Rows) -> dict[str, float]:
        """Means over pairs that it never learns from, for the net that would be saved."""
        found: defaultdict[str, list[Tensor]] = defaultdict(list)
        for start in range(0, len(rows) - 63, 64):
            labels = batch(rows[start : start + 64], np.zeros(64, np.int64), self.like)
            out = self.average(labels.inputs)
            parts, first = losses(out, labels, 0.0), labels.pairs
            choice = out.policy.masked_fill(~labels.legal, -1e4).argmax(1)
            figures = {name: parts[name] for name in ("policy", "ownership", "win")}
            figures["lead_error"], figures["foreseen"] = errors(out, labels)[1], out.lead_error
            figures["turn_error"] = (out.turn[first] - turns(labels, first)).abs()
            figures["pair_error"] = (turns(out, first) - turns(labels, first)).abs()
            figures["professional"] = (choice == labels.played)[first].float()
            for name, figure in figures.items():
                found[name].append(figure.mean())
        return {name: float(torch.stack(means).mean()) for name, means in found.items()}
