#!/usr/bin/env python3
"""Makes Yose's built-in net: labels positions with a teacher, and trains a student on them.

Each round labels some new chunks, from games that the student plays, and then learns from the
newest labels. All is kept in the --work folder, and the same command resumes.
"""

import argparse
import copy
import csv
import ctypes
import lzma
import os
import platform
import subprocess
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import netfile
import numpy as np
import torch
from labels import Window, read
from learner import Learner, working_tensor
from model import Shape, Student, grown

PROJECT = Path(__file__).resolve().parents[2]
CHECKPOINT_FORMAT = 1
KEPT_OUT_POSITIONS = 2000


@dataclass
class Progress:
    steps: int = 0
    # With those of the net that the run started from.
    samples: int = 0
    # Of labelling and training, not counting time that the processor gave to others.
    seconds: float = 0.0


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--teacher", type=Path, required=True, help="a KataGo model file")
    add("--games", type=Path, required=True, help="one SGF game to a line; may be .xz")
    add("--work", type=Path, required=True, help="for labels, checkpoints and net.bin")
    add("--hours", type=float, default=20, help="of one core, over which the rate falls to nothing")
    add("--start", type=Path, help="a net to go on from, such as data/net.bin")
    add("--shape", type=Shape.parse, help="b6c48 by default; a net to --start from may grow")
    add("--rate", type=float, default=0.011, help="of learning, at its highest")
    add("--chunks", type=int, default=11, help="labelled each round; 0 uses only those in labels/")
    add("--steps", type=int, default=2400, help="each round")
    add("--points", type=int, default=10_000, help="in a batch")
    add("--window", type=int, default=3000, help="the chunks in memory, of 2.5 MB each")
    add("--threads", type=int, default=1, help="that share each batch")
    add(
        "--labeller", type=os.path.abspath, help="the `label` example, if Cargo should not build it"
    )
    return parser.parse_args()


def label(options: argparse.Namespace, *flags: object) -> float:
    """Runs the labeller, and returns the seconds that it took."""
    games = options.games
    if games.suffix == ".xz":
        games = options.work / "games.sgf"
        if not games.exists():
            games.with_suffix(".partial").write_bytes(lzma.decompress(options.games.read_bytes()))
            games.with_suffix(".partial").replace(games)
    cargo = ["cargo", "run", "-q", "--release", "--manifest-path", PROJECT / "Cargo.toml"]
    command = [options.labeller] if options.labeller else [*cargo, "--example", "label", "--"]
    command += ["--teacher", options.teacher, "--games", games, "--out", options.work / "labels"]
    start = clock()
    words = [str(word) for word in [*command, *flags]]
    if subprocess.run(words, stdout=subprocess.DEVNULL, check=False).returncode:
        raise SystemExit("the labeller failed")
    return clock() - start


def clock() -> float:
    """Processor time with that of children; the wall's where that would miss a GPU's or theirs."""
    times = os.times()
    if os.name == "nt" or working_tensor().device.type != "cpu":
        return time.monotonic()
    return times.user + times.system + times.children_user + times.children_system


def first_net(options: argparse.Namespace) -> tuple[Student, int]:
    if not options.start:
        return Student(options.shape or Shape(6, 48)), 0
    old, samples = netfile.load(options.start)
    shape = options.shape or old.shape
    if shape.channels < old.shape.channels or shape.blocks < old.shape.blocks:
        raise SystemExit(f"{options.start}: {old.shape} cannot grow into {shape}")
    return grown(old, shape), samples


def resume(options: argparse.Namespace, checkpoint: Path) -> tuple[Learner, Progress]:
    if not checkpoint.exists():
        net, samples = first_net(options)
        return Learner(net, options.rate), Progress(samples=samples)
    state = torch.load(checkpoint, map_location="cpu")
    if state["format"] != CHECKPOINT_FORMAT:
        raise SystemExit(f"{checkpoint}: format {state['format']} is not {CHECKPOINT_FORMAT}")
    learner = Learner(Student(Shape.parse(state["shape"])), options.rate)
    for name in ("net", "average", "muon", "adam"):
        getattr(learner, name).load_state_dict(state[name])
    return learner, Progress(**state["progress"])


def keep(learner: Learner, progress: Progress, checkpoint: Path) -> None:
    state = {
        name: getattr(learner, name).state_dict() for name in ("net", "average", "muon", "adam")
    }
    state |= {"format": CHECKPOINT_FORMAT, "shape": str(learner.net.shape)}
    torch.save(state | {"progress": asdict(progress)}, checkpoint.with_suffix(".partial"))
    checkpoint.with_suffix(".partial").replace(checkpoint)
    net = copy.deepcopy(learner.average).cpu()
    netfile.save(net, progress.samples, checkpoint.with_name("net.bin"))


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


def main() -> None:
    options = arguments()
    keep_freed_memory()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    folder, checkpoint = options.work / "labels", options.work / "checkpoint.pt"
    folder.mkdir(parents=True, exist_ok=True)
    learner, progress = resume(options, checkpoint)
    if not (folder / "kept-out").exists():
        label(options, "--kept-out", KEPT_OUT_POSITIONS)
    kept_out, window = read(folder / "kept-out"), Window(folder, options.window)
    student = options.work / "net.bin"
    budget = 3600 * options.hours
    while progress.seconds < budget:
        if options.chunks:
            # Numbers are seeds, so a run that goes on from a net must not start them again.
            newest = max((int(path.stem) for path in folder.glob("*.labels")), default=-1)
            first = newest + 1 if newest >= 0 else progress.samples // 100
            player = student if student.exists() else options.start
            playing = ["--student", player] if player else []
            progress.seconds += label(
                options, "--first", first, "--chunks", options.chunks, *playing
            )
        window.refresh()
        if not window.chunks:
            raise SystemExit(f"{folder}: there are no labels")
        random = np.random.default_rng(progress.samples)
        losses: list[float] = []
        while not losses or (len(losses) < options.steps and progress.seconds < budget):
            start, points = clock(), options.points // options.threads
            parts = [window.draw(points, random) for _ in range(options.threads)]
            progress.steps += 1
            heat = min(0.02 + 1.4 * max(1 - progress.seconds / budget, 0), 1)
            losses.append(learner.step(parts, heat, progress.steps, random))
            progress.samples += sum(map(len, parts))
            progress.seconds += clock() - start
        keep(learner, progress, checkpoint)
        figures = {"hours": progress.seconds / 3600, "samples": progress.samples}
        figures |= {"labels": window.positions(), "loss": float(np.mean(losses))}
        report(options.work / "progress.csv", figures | learner.examine(kept_out))
    print(f"the net is {student}")


if __name__ == "__main__":
    main()
