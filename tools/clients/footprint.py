"""Measures an engine's start-up time and memory, and its memory through a long analysis or a
one-off command (Linux)."""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import time
from pathlib import Path

from gtp_pipe import Engine, started


def peak_megabytes(engine: Engine) -> float:
    status = Path(f"/proc/{engine.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) / 1024


def start_up(yose: str, runs: int) -> None:
    times, peaks = [], []
    for _ in range(runs):
        start = time.perf_counter()
        with started([yose]) as engine:
            engine.ask("name")
            times.append(1000 * (time.perf_counter() - start))
            peaks.append(peak_megabytes(engine))
    print(
        f"start-up to first reply, {runs} runs: median {statistics.median(times):.1f} ms, "
        f"worst {max(times):.1f} ms, peak {max(peaks):.1f} MB"
    )


def analyse(command: list[str], size: int, seconds: float, memory: int) -> None:
    visits = [0]
    with started([*command, "--memory", str(memory)]) as engine:
        engine.ask(f"boardsize {size}")
        engine.send(f"kata-analyze {seconds * 10:.0f} rootInfo true ownership true")
        engine.line()
        start, elapsed, peak = time.monotonic(), 0.0, 0.0
        while elapsed < seconds:
            visits.append(int(re.findall(r"rootInfo visits (\d+)", engine.line())[0]))
            elapsed, peak = time.monotonic() - start, peak_megabytes(engine)
            print(f"{elapsed:5.0f} s {visits[-1]:11} visits, peak {peak:.1f} MB")
    if peak > memory or visits != sorted(set(visits)):
        raise SystemExit(f"the analysis went past {memory} MB, or its visits stopped rising")


def run_within(command: list[str], memory: int) -> None:
    with subprocess.Popen([*command, "--memory", str(memory)], stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    peak = usage.ru_maxrss / 1024
    print(f"{shlex.join(command[1:])}: peak {peak:.1f} MB")
    if status or peak > memory:
        raise SystemExit(f"the command failed, or went past {memory} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yose")
    parser.add_argument("--runs", type=int, default=50, help="start-ups to time")
    parser.add_argument("--analyse", type=float, metavar="SECONDS")
    parser.add_argument("--command", type=shlex.split, help="such as 'review game.sgf --json'")
    parser.add_argument("--size", type=int, default=19)
    parser.add_argument("--memory", type=int, default=64, metavar="MB")
    parser.add_argument("--threads")
    parser.add_argument("--net", default="builtin")
    args = parser.parse_args()

    start_up(args.yose, args.runs)
    threads = ["--threads", args.threads] if args.threads else []
    command = [args.yose, "--net", args.net, *threads]
    if args.analyse:
        analyse(command, args.size, args.analyse, args.memory)
    if args.command:
        run_within(command + args.command, args.memory)


if __name__ == "__main__":
    main()
