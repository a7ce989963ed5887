#!/usr/bin/env python3
"""Games a second of `yose match` and of gogui-twogtp, and the runner's memory over 10,000 games.

Both runners play the same instant mock engines, one game at a time: 9x9, 74 moves, an SGF file for
each game. A rate is the extra games of a long run over its extra time, so that starting a Java
machine does not count. Needs Linux, for /proc, and rustc.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path


def measure(command: list[str], folder: Path, games: int) -> tuple[float, int]:
    """The seconds and the peak resident kilobytes of a run that must leave `games` SGF files."""
    folder.mkdir()
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peak = int(line.split()[1])
        time.sleep(0.004)
    seconds = time.perf_counter() - start
    saved = len(list(folder.glob("*.sgf")))
    if process.returncode != 0 or saved != games:
        raise SystemExit(f"{command[0]}: status {process.returncode}, {saved} of {games} games")
    return seconds, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yose", type=Path, default=Path("target/release/yose"))
    parser.add_argument("--twogtp", type=Path, help="gogui-twogtp; without it, memory alone")
    parser.add_argument("--games", type=int, default=1000, help="in each timed run")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        source = Path(__file__).with_name("mock_engine.rs")
        subprocess.run(["rustc", "-O", "--edition=2024", "-o", root / "mock", source], check=True)
        mock = f"{root / 'mock'} stones=36 shuffle=1"

        def run(runner: str, games: int) -> tuple[float, int]:
            if runner == "yose":
                command = [str(arguments.yose.resolve()), "match", "--quiet", "--out", "."]
                command += ["--engine", mock, "--engine", mock, "--size", "9", "--games"]
            else:
                command = [str(arguments.twogtp.resolve()), "-auto", "-alternate", "-sgffile", "g"]
                command += ["-black", mock, "-white", mock, "-size", "9", "-komi", "7.5", "-games"]
            return measure([*command, str(games)], root / str(time.monotonic_ns()), games)

        if arguments.twogtp:
            rates: dict[str, list[float]] = {"yose": [], "twogtp": []}
            for _ in range(3):
                for runner, found in rates.items():
                    seconds = run(runner, arguments.games + 10)[0] - run(runner, 10)[0]
                    found.append(arguments.games / seconds)
            ours, theirs = (statistics.median(found) for found in rates.values())
            print(f"games a second: yose match {ours:.0f}, gogui-twogtp {theirs:.0f}")
            print(f"ratio: {ours / theirs:.1f}")
        for games in (1000, 10_000):
            print(f"peak memory of yose match over {games} games: {run('yose', games)[1]} kB")


if __name__ == "__main__":
    main()
