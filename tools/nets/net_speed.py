#!/usr/bin/env python3
"""Measures evaluations a second in Yose's search and in KataGo's, with the same net.

Prints a Markdown table: KataGo on one thread, then each choice of kernels with its ratio to that.
The last column is the gain from a second thread with the first kernels.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path

from net_engines import katago_command

POSITIONS = 4


def katago_speed(options: argparse.Namespace, net: str, size: int) -> float:
    """What KataGo's own benchmark reports."""
    with katago_command(options.katago, "benchmark", net) as command:
        command += ["-t", "1", "-n", str(POSITIONS), "-v", str(options.visits)]
        command += ["-boardsize", str(size)]
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(re.findall(r"nnEvals/s = ([\d.]+)", text)[-1])


def yose_speed(options: argparse.Namespace, net: str, size: int, *flags: str) -> float | None:
    """What `yose bench` reports, or nothing if this processor lacks the kernels."""
    command = [options.yose, "bench", "--json", "--net", net, "--set", f"size={size}", *flags]
    command += ["--seconds", str(options.seconds)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if "has no kernels" in run.stderr:
        return None
    if run.returncode != 0:
        raise SystemExit(run.stderr)
    return float(json.loads(run.stdout)["boards"][0]["evaluations_per_second"])


def main() -> None:
    """Prints the table, a row at a time."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nets", nargs="+", help="KataGo model files")
    parser.add_argument("--katago", required=True, help="KataGo's binary")
    parser.add_argument("--yose", default="target/release/yose")
    parser.add_argument("--kernels", nargs="+", default=["auto", "f32", "avx2-i16", "avx2-f32"])
    parser.add_argument("--sizes", nargs="+", type=int, default=[19, 9])
    parser.add_argument("--seconds", type=float, default=2, help="for each run of Yose")
    parser.add_argument("--visits", type=int, default=80, help="for each position of KataGo")
    options = parser.parse_args()

    headings = ["Net", "Board", "KataGo", *options.kernels, "Two threads"]
    print("|", " | ".join(headings), "|\n" + "|---" * len(headings) + "|")
    for net in options.nets:
        shape = re.search(r"b\d+c\d+[a-z]*", Path(net).name)
        for size in options.sizes:
            peer = katago_speed(options, net, size)
            speeds = [yose_speed(options, net, size, "--kernels", k) for k in options.kernels]
            two = yose_speed(options, net, size, "--kernels", options.kernels[0], "--threads", "2")
            cells = [shape[0] if shape else Path(net).name, f"{size}x{size}", f"{peer:.1f}"]
            cells += [f"{speed:.1f} ({speed / peer:.1f}x)" if speed else "n/a" for speed in speeds]
            cells.append(f"{two / speeds[0]:.2f}x" if two and speeds[0] else "n/a")
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
