"""Measures an engine's start-up time and memory, and its memory through a long analysis (Linux)."""

import argparse
import re
import statistics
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yose")
    parser.add_argument("--runs", type=int, default=50, help="start-ups to time")
    parser.add_argument("--analyse", type=float, metavar="SECONDS")
    parser.add_argument("--size", type=int, default=19)
    parser.add_argument("--memory", type=int, default=64, metavar="MB")
    parser.add_argument("--threads")
    parser.add_argument("--net", default="builtin")
    args = parser.parse_args()

    start_up(args.yose, args.runs)
    if args.analyse:
        threads = ["--threads", args.threads] if args.threads else []
        command = [args.yose, "--net", args.net, *threads]
        analyse(command, args.size, args.analyse, args.memory)


if __name__ == "__main__":
    main()
