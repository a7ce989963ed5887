#!/usr/bin/env python3
"""Makes Yose's built-in net: labels positions with a teacher, and trains a student on them.

Each round learns from the newest labels, and meanwhile labels more, from games that the student
plays. All is kept in the --work folder, and the same command resumes. With a GPU, tutor.py
does the labelling.
"""

import argparse
import copy
import csv
import ctypes
import os
import platform
import subprocess
import time
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path

import labeller
import netfile
import numpy as np
import torch
from device import DEVICE, HAS_CUDA
from labels import Window, read
from learner import Learner
from model import Shape, Student, grown
from netfile import Schooling

CHECKPOINT_FORMAT = 5
STATES = "net", "average", "adam"
# The last share of a run, over which the rate of learning falls to nearly nothing.
COOLING = 0.7


@dataclass
class Progress:
    # Of the net that the run started from.
    earlier_hours: float
    # With those of that net.
    samples: int
    steps: int = 0
    # Of labelling and training, not counting time that the processor gave to others.
    seconds: float = 0.0
    began: float = field(default_factory=time.time)

    def schooling(self) -> Schooling:
        return Schooling(self.samples, self.earlier_hours + self.seconds / 3600)

    def share_left(self, options: argparse.Namespace) -> float:
        left: float = 1 - self.seconds / (3600 * options.hours)
        if options.until:
            end = options.until.timestamp()
            left = min(left, (end - time.time()) / max(end - self.began, 1))
        return left


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    labeller.add_options(parser)
    add = parser.add_argument
    add("--expert", type=Path, help="a stronger net than the teacher, for a few labels")
    add("--hours", type=float, default=24, help="of one core, after which the run ends")
    add("--until", type=datetime.fromisoformat, help="when it ends at the latest: 2030-01-31T18:00")
    add("--start", type=Path, help="a net to go on from, such as data/net.bin")
    add("--shape", type=Shape.parse, help="b10c64 by default; a net to --start from may grow")
    add("--rate", type=float, default=0.006, help="of learning, at its highest")
    add("--chunks", type=int, default=22, help="labelled each round; 0 uses only those in labels/")
    add("--steps", type=int, default=1500, help="each round")
    add("--parts", type=int, default=2, help="of a batch, each on one size of board")
    add("--points", type=int, default=18_100, help="in a part")
    add("--window", type=int, default=400, help="the chunks in memory, of 17 MB each")
    add("--threads", type=int, default=1, help="that share the labelling, and each batch's parts")
    add("--eager", action="store_true", help="on a GPU, start at once and compile nothing")
    return parser.parse_args()


def label(options: argparse.Namespace, shards: int, *flags: object) -> list[labeller.Process]:
    """Starts so many labellers."""
    expert = ["--expert", options.expert] if options.expert else []
    words = labeller.command(options, *expert, *flags)
    shares = [["--shard", f"{index + 1}/{shards}"] for index in range(shards)]
    return [labeller.yielding(subprocess.Popen(words + share)) for share in shares]


def finish(running: list[labeller.Process]) -> float:
    """Waits for the labellers, and returns the seconds that they add to the clock."""
    start = clock()
    statuses = [process.wait() for process in running]
    if any(statuses):
        raise SystemExit("the labeller failed")
    return clock() - start


def clock() -> float:
    """Processor time with that of children; the wall's where that would miss a GPU's or theirs."""
    times = os.times()
    if os.name == "nt" or DEVICE.type != "cpu":
        return time.monotonic()
    return times.user + times.system + times.children_user + times.children_system


def first_net(options: argparse.Namespace) -> tuple[Student, Schooling]:
    if not options.start:
        return Student(options.shape or Shape(10, 64)), Schooling()
    old, schooling = netfile.load(options.start)
    shape = options.shape or old.shape
    if shape.channels < old.shape.channels or shape.blocks < old.shape.blocks:
        raise SystemExit(f"{options.start}: {old.shape} cannot grow into {shape}")
    return grown(old, shape), schooling


def resume(options: argparse.Namespace, checkpoint: Path) -> tuple[Learner, Progress]:
    compiles = HAS_CUDA and not options.eager
    if not checkpoint.exists():
        net, schooling = first_net(options)
        return Learner(net, options.threads, compiles), Progress(schooling.hours, schooling.samples)
    state = torch.load(checkpoint, map_location="cpu")
    if state["format"] != CHECKPOINT_FORMAT:
        raise SystemExit(f"{checkpoint}: format {state['format']} is not {CHECKPOINT_FORMAT}")
    learner = Learner(Student(Shape.parse(state["shape"])), options.threads, compiles)
    for name in STATES:
        getattr(learner, name).load_state_dict(state[name])
    for speed, kept in zip(learner.muon.speeds, state["muon"], strict=True):
        speed.copy_(kept)
    return learner, Progress(**state["progress"])


def keep(learner: Learner, progress: Progress, checkpoint: Path) -> None:
    state = {name: getattr(learner, name).state_dict() for name in STATES}
    state |= {"format": CHECKPOINT_FORMAT, "shape": str(learner.net.shape)}
    state |= {"muon": learner.muon.speeds}
    torch.save(state | {"progress": asdict(progress)}, checkpoint.with_suffix(".partial"))
    checkpoint.with_suffix(".partial").replace(checkpoint)
    net = copy.deepcopy(learner.average).cpu()
    netfile.save(net, progress.schooling(), checkpoint.with_name("net.bin"))


def report(path: Path, figures: dict[str, float]) -> None:
    row = {
        name: f"{figure:.8g}" if figure > 99 else f"{figure:.4f}"
        for name, figure in figures.items()
    }
    print("  ".join(f"{name} {figure}" for name, figure in row.items()), flush=True)
    with path.open("a", newline="") as file:
        csv.writer(file).writerows([row.values()] if file.tell() else [row, row.values()])


def keep_freed_memory() -> None:
    """glibc gives each large tensor back to the system, at a seventh of the training time."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold, arenas = -1, -3, -8
        ctypes.CDLL(None).mallopt(arenas, 1)
        ctypes.CDLL(None).mallopt(trim_threshold, 1 << 30)
        ctypes.CDLL(None).mallopt(mmap_threshold, 1 << 25)


def learn(
    options: argparse.Namespace, learner: Learner, progress: Progress, window: Window
) -> float:
    """Takes one round's steps, and returns their mean loss."""
    random, losses = np.random.default_rng(progress.samples), list[torch.Tensor]()
    while not losses or (len(losses) < options.steps and progress.share_left(options) > 0):
        start = clock()
        parts = [window.draw(options.points, random) for _ in range(options.parts)]
        progress.steps += 1
        rate = options.rate * min(0.02 + max(progress.share_left(options), 0) / COOLING, 1)
        losses.append(learner.step(parts, rate, progress.steps, random))
        progress.samples += sum(len(part.rows) for part in parts)
        progress.seconds += clock() - start
    loss = float(torch.stack(losses).nanmean())
    if not np.isfinite(loss):
        raise SystemExit("the loss is no longer a number; go on with a lower --rate")
    return loss


def wait_for_labels(work: Path) -> None:
    print(f"waiting for labels in {work / 'labels'}, with some that are kept out", flush=True)
    while not (labeller.next_chunk(work) and (work / "labels" / "kept-out").exists()):
        time.sleep(1)


def main() -> None:
    options = arguments()
    keep_freed_memory()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(1)
    folder, checkpoint = options.work / "labels", options.work / "checkpoint.pt"
    folder.mkdir(parents=True, exist_ok=True)
    learner, progress = resume(options, checkpoint)
    keep(learner, progress, checkpoint)
    if options.chunks and not (folder / "kept-out").exists():
        finish(label(options, 1, "--kept-out", labeller.KEPT_OUT_POSITIONS))
    if not options.chunks:
        wait_for_labels(options.work)
    kept_out, window = read(folder / "kept-out"), Window(folder, options.window)
    while progress.share_left(options) > 0:
        newest = labeller.next_chunk(options.work)
        # Numbers are seeds, so a run that goes on from a net must not start them again.
        flags = "--first", newest or progress.samples // 100, "--chunks", options.chunks
        running = label(options, options.threads, *flags) if options.chunks else []
        if not newest:
            progress.seconds += finish(running)
        window.refresh()
        loss = learn(options, learner, progress, window)
        marks = learner.examine(kept_out)
        if progress.share_left(options) > 0:
            progress.seconds += finish(running)
        else:
            for process in running:
                process.kill()
                process.wait()
        keep(learner, progress, checkpoint)
        figures = {"hours": progress.schooling().hours, "samples": progress.samples}
        figures |= {"labels": window.positions(), "loss": loss}
        report(options.work / "progress.csv", figures | marks)
    print(f"the net is {options.work / 'net.bin'}")


if __name__ == "__main__":
    main()
