"""How far the student's outputs are from the teacher's labels."""

import torch
from labels import Batch
from model import SOFTENING, Outputs
from torch import Tensor
from torch.nn import functional

# The share of the plain policy's target that is the professional's own move, where there is one. The
# optimistic policy, which guides a search below its root, learns from the teacher alone.
HUMAN_SHARE = 0.75
# Keeps the reading of the hints off channels that are nearly dead.
RIDGE = 0.003
# The gradient of a single figure for the whole board is mostly noise, so those count for little.
WEIGHTS = {
    "policy": 0.4,
    "optimistic": 0.7,
    "soft": 5.0,
    "ownership": 10.0,
    "hints": 3.0,
    "win": 0.7,
    "lead": 0.25,
    "pair": 0.35,
    "deviation": 0.2,
    "turn": 0.3,
    "errors": 0.1,
}


def divergence(logits: Tensor, target: Tensor, legal: Tensor) -> Tensor:
    logs = logits.masked_fill(~legal, -1e4).log_softmax(1)
    return (target * (target.clamp(min=1e-12).log() - logs)).sum(1).mean()


def binary_divergence(logits: Tensor, target: Tensor) -> Tensor:
    floor = -(torch.xlogy(target, target) + torch.xlogy(1 - target, 1 - target)).mean()
    return functional.binary_cross_entropy_with_logits(logits, target) - floor


def turns(leads: Tensor, labels: Batch) -> Tensor:
    """The two leads of a pair, each less its komi, add up to what the turn is worth."""
    return (leads - labels.inputs.komi()).view(-1, 2).sum(1)


def turn_loss(found: Tensor, labels: Batch, knee: float) -> Tensor:
    """`found` has a row for every two positions. Below the `knee` an error's pull fades."""
    due = turns(labels.lead, labels)[:, None]
    error = labels.is_pair[:, None] * (found - due) / (1.0 + 0.15 * due.abs())
    total = functional.smooth_l1_loss(error, torch.zeros_like(error), reduction="sum", beta=knee)
    return total / len(labels.lead)


def errors(out: Outputs, labels: Batch) -> tuple[Tensor, Tensor]:
    """How far the student is from the teacher, in win - loss and in the lead."""
    return 2 * (out.win.sigmoid() - labels.win).abs(), (out.lead - labels.lead).abs()


def error_loss(foreseen: Tensor, error: Tensor, least: float) -> Tensor:
    """Least where the mean error is foreseen, as for a Laplace distribution."""
    ratio = (error.detach() + least) / (foreseen + least)
    return (ratio - ratio.log() - 1).mean()


def hint_loss(trunk: Tensor, hints: Tensor) -> Tensor:
    """The share of the hints that no linear reading of the trunk explains. Each batch gets its own
    best reading, so the net needs no weights for it, and the gradient need not pass through it."""
    if not hints.numel():
        return hints.sum()
    channels, hints = trunk.flatten(0, 2).float(), hints - hints.mean(0)
    with torch.no_grad():
        mean = channels.mean(0)
        squares = channels.T @ channels - len(channels) * mean.outer(mean)
        ridge = RIDGE * squares.diagonal().mean() * torch.eye(len(mean), device=mean.device)
        # Plain `solve` waits for a GPU to check its result, which a CUDA graph cannot.
        reading = torch.linalg.solve_ex(squares + ridge, channels.T @ hints).result
        deviations = hints.square().mean(0).sqrt().clamp(min=1)
    misses = torch.addmm(-mean @ reading, channels, reading) - hints
    # The lesser hints count for more than their variance, but not as much as the greater.
    return (misses.square().mean(0) / deviations).sum() / deviations.sum()


def losses(out: Outputs, labels: Batch) -> dict[str, Tensor]:
    legal = labels.legal
    logs, hopes = (each.masked_fill(~legal, -200) for each in (labels.policy, labels.optimistic))
    human = HUMAN_SHARE * (labels.played & legal)
    policy = logs.softmax(1) * (1 - human.sum(1, keepdim=True)) + human
    # An error counts for less where the score is still in doubt.
    error = (out.lead - labels.lead) / (1.0 + 0.18 * labels.deviation)
    doubts = [(1 + side.deviation).log() for side in (out, labels)]
    winloss_error, lead_error = errors(out, labels)
    return {
        "policy": divergence(out.policy, policy, legal),
        "optimistic": divergence(out.optimistic, hopes.softmax(1), legal),
        "soft": divergence(out.soft_policy, (logs / SOFTENING).softmax(1), legal),
        "ownership": binary_divergence(out.ownership, ((1 + labels.ownership) / 2).clamp(0, 1)),
        "win": binary_divergence(out.win, labels.win.clamp(0, 1)),
        "lead": functional.smooth_l1_loss(error, torch.zeros_like(error)),
        # In single leads the turn is small beside the errors that a pair shares, and learnt late.
        "pair": turn_loss(turns(out.lead, labels)[:, None], labels, 1.0),
        # Temperatures are read in quiet positions, whose small errors those of fights would drown.
        "turn": turn_loss(out.turn.view(-1, 2), labels, 0.15),
        "errors": error_loss(out.winloss_error, winloss_error, 0.01)
        + error_loss(out.lead_error, lead_error, 0.1),
        "deviation": functional.smooth_l1_loss(doubts[0], doubts[1]),
        "hints": hint_loss(out.trunk, labels.hints),
    }


def total_loss(out: Outputs, labels: Batch) -> Tensor:
    parts = losses(out, labels)
    return torch.stack([WEIGHTS[name] * part for name, part in parts.items()]).sum()
