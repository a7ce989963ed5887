#!/usr/bin/env python3
"""Labels positions on a GPU, into the folder of a `train.py --chunks 0` that runs beside it.

Labellers play the games and make the inputs, and this program runs both nets for them, in batches
that `label/nets.rs` describes. The student is always the trainer's latest.
"""

import argparse
import subprocess
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

import labeller
import netfile
import numpy as np
import torch
from device import DEVICE, HAS_CUDA, WORKING, upload
from labels import Board, inputs
from numpy.typing import NDArray
from teacher import Teacher
from torch import Tensor
from torch.nn import functional

TEACHER_KIND = torch.float16 if HAS_CUDA else torch.float32
# Batches are padded to a multiple of so many points, as each new shape takes time to plan.
GRAIN = 6000
# Chunks on one board. A long game must have time to end in them.
STINT = 32


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    labeller.add_options(parser)
    add = parser.add_argument
    add("--minutes", type=float, required=True, help="after which it ends")
    add("--labellers", type=int, default=22, help="with a multiple of 11, each keeps to one board")
    add("--points", type=int, default=130_000, help="in the games that a labeller plays at once")
    add("--first", type=int, help="the number of the first chunk, which is also a seed")
    add("--eager", action="store_true", help="start at once and compile nothing")
    return parser.parse_args()


class Tutor:
    def __init__(self, options: argparse.Namespace) -> None:
        self.teacher = Teacher(options.teacher, TEACHER_KIND).to(DEVICE).requires_grad_(False)
        self.path: Path = options.work / "net.bin"
        self.loaded = self.path.stat().st_mtime
        self.student = netfile.load(self.path)[0].to(DEVICE).requires_grad_(False).eval()
        self.launcher, self.labelled = ThreadPoolExecutor(1), 0
        # It would build a kernel for each new shape.
        torch.backends.cuda.enable_cudnn_sdp(False)
        if HAS_CUDA and not options.eager:
            for part in (*self.teacher.blocks, self.teacher.tip, *self.student.blocks):
                part.compile(dynamic=True)
            # Sizes that differ from each other, so that what is compiled serves every board.
            board = Board(18, 19)
            rows = np.zeros((2 * 170, sum(board.input_fields())), np.uint8)
            self.launcher.submit(self.launch, board, rows, 170).result()

    def follow_the_trainer(self) -> None:
        if (changed := self.path.stat().st_mtime) != self.loaded:
            self.loaded, weights = changed, netfile.load(self.path)[0].state_dict()
            self.launcher.submit(self.student.load_state_dict, weights).result()

    def glance(self, board: Board, rows: Tensor) -> Tensor:
        out = self.student(inputs(board, rows, WORKING))
        values = torch.stack([out.win.sigmoid(), out.lead, out.deviation], 1)
        return torch.cat([out.policy, out.optimistic, (out.ownership / 2).tanh(), values], 1)

    def judge(self, board: Board, rows: Tensor) -> Tensor:
        self.labelled += len(rows) * board.area
        return self.teacher(inputs(board, rows, TEACHER_KIND))

    @torch.no_grad()
    def launch(self, board: Board, rows: NDArray[np.uint8], taught: int) -> tuple[Tensor, object]:
        """The answers, and on a GPU the event that they wait for."""
        answers, parts = [], upload(rows).split([taught, len(rows) - taught])
        for net, part in zip((self.judge, self.glance), parts, strict=True):
            padding = -len(part) % (GRAIN // board.area if HAS_CUDA else 1)
            if len(part):
                answers.append(net(board, functional.pad(part, (0, 0, 0, padding)))[: len(part)])
        found = torch.cat(answers).to("cpu", non_blocking=HAS_CUDA)
        if not HAS_CUDA:
            return found, None
        return found, torch.cuda.current_stream().record_event(torch.cuda.Event(blocking=True))

    def serve(self, process: labeller.Process) -> None:
        assert process.stdin and process.stdout
        while header := process.stdout.read(16):
            width, height, taught, tried = (int(each) for each in np.frombuffer(header, "<u4"))
            board = Board(width, height)
            rows = np.empty((taught + tried, sum(board.input_fields())), np.uint8)
            if rows.size and process.stdout.readinto(rows.data) == rows.size:  # type: ignore[attr-defined]
                found, event = self.launcher.submit(self.launch, board, rows, taught).result()
                if isinstance(event, torch.cuda.Event):
                    event.synchronize()
                process.stdin.write(found.numpy().data)
                process.stdin.flush()
        if process.wait():
            raise SystemExit("a labeller failed")


def main() -> None:
    options = arguments()
    end = time.monotonic() + 60 * options.minutes
    torch.set_num_threads(1)
    if not (options.work / "net.bin").exists():
        raise SystemExit(f"{options.work}: there is no net.bin; start train.py first")
    command = labeller.command(options, "--tutored", options.points)
    first = options.first or labeller.next_chunk(options.work) or int(time.time()) % 10**7
    chunks = ["--first", str(first), "--chunks", str(10**7), "--stint", str(STINT)]
    count = options.labellers
    tasks = [[*chunks, "--shard", f"{index + 1}/{count}"] for index in range(count)]
    if not (options.work / "labels" / "kept-out").exists():
        tasks.append(["--kept-out", str(labeller.KEPT_OUT_POSITIONS)])
    pipe = subprocess.PIPE
    running = [
        labeller.yielding(
            subprocess.Popen(command + task, stdin=pipe, stdout=pipe, pipesize=1 << 20)
        )
        for task in tasks
    ]
    try:
        tutor, threads = Tutor(options), ThreadPoolExecutor(len(running))
        serving = [threads.submit(tutor.serve, process) for process in running]
        while time.monotonic() < end:
            for served in wait(serving, 15, FIRST_EXCEPTION).done:
                served.result()
            tutor.follow_the_trainer()
            print(f"{tutor.labelled // 361} boards of 361 points are labelled", flush=True)
    finally:
        for process in running:
            process.kill()


if __name__ == "__main__":
    main()
