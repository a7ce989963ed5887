"""How the `label` example is started."""

import argparse
import lzma
import os
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
KEPT_OUT_POSITIONS = 4200

Process = subprocess.Popen[bytes]


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--teacher", type=Path, required=True, help="a KataGo model file")
    add("--games", type=Path, required=True, help="one SGF game to a line; may be .xz")
    add("--work", type=Path, required=True, help="for labels, checkpoints and net.bin")
    add("--labeller", type=os.path.abspath, help="the `label` example, if it is built")


def command(options: argparse.Namespace, *flags: object) -> list[str]:
    games = options.games
    if games.suffix == ".xz":
        games = options.work / "games.sgf"
        if not games.exists():
            games.with_suffix(".partial").write_bytes(lzma.decompress(options.games.read_bytes()))
            games.with_suffix(".partial").replace(games)
    cargo = ["cargo", "run", "-q", "--release", "--manifest-path", PROJECT / "Cargo.toml"]
    words = [options.labeller] if options.labeller else [*cargo, "--example", "label", "--"]
    words += ["--teacher", options.teacher, "--games", games, "--out", options.work / "labels"]
    return [str(word) for word in (*words, "--student", options.work / "net.bin", *flags)]


def yielding(process: Process) -> Process:
    """Leaves a labeller the time that the learning does not use."""
    if hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, process.pid, 19)
    return process


def next_chunk(work: Path) -> int:
    """The number after that of the newest chunk, or 0."""
    return 1 + max((int(path.stem) for path in work.glob("labels/*.labels")), default=-1)
