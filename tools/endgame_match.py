#!/usr/bin/env python3
"""Measures what the endgame module gains in play, from professional positions near their end.

Each match is colour-swapped pairs by `yose match`, under Japanese rules with a komi of 6.5, or as
Coupon Go. The same command resumes. The margin is in points a game, with its 95% interval.
"""

import argparse
import json
import lzma
import re
import shlex
import subprocess
from itertools import islice
from pathlib import Path

MATCHES = ("plain", "coupons", "katago")
KATAGO_CONFIG = """\
logAllGTPCommunication = false
logSearchInfo = false
logToStderr = false
rules = japanese
numSearchThreads = 1
ponderingEnabled = false
allowResignation = false
resignThreshold = -1
chosenMoveTemperature = 0
searchFactorAfterOnePass = 1
searchFactorAfterTwoPass = 1
lagBuffer = 0
"""


def openings(games: Path, skip: int, count: int, before_end: int) -> str:
    """Counted even games on 19x19, less their last moves, as one collection."""
    counted = re.compile(r"\(;SZ\[19\]KM\[6\.5\]RE\[[BW]\+\d[^]]*\];B")
    with lzma.open(games, "rt") as lines:
        records = (line.strip()[:-1].split(";")[2:] for line in lines if counted.match(line))
        whole = (moves for moves in records if len(moves) >= 200 + before_end // 2)
        chosen = islice(whole, skip, skip + count)
        return "".join(f"(;SZ[19];{';'.join(moves[:-before_end])})\n" for moves in chosen)


def rival(name: str, args: argparse.Namespace, yose: list[str]) -> list[str]:
    """The second engine's command."""
    if name != "katago":
        return [*yose, *limit(args, args.rival_playouts), "--endgame", "off"]
    config = args.out / "katago.cfg"
    playouts = args.katago_playouts
    effort = f"maxPlayouts = {playouts}" if playouts else f"maxTime = {args.seconds}"
    config.write_text(f"{KATAGO_CONFIG}{effort}\n")
    return [args.katago, "gtp", "-model", args.katago_net, "-config", str(config)]


def limit(args: argparse.Namespace, playouts: int | None) -> list[str]:
    """Yose's flags for the work of one move."""
    playouts = playouts or args.playouts
    return ["--playouts", str(playouts)] if playouts else ["--seconds", str(args.seconds)]


def play(name: str, args: argparse.Namespace) -> str:
    """Plays one match, and describes its result."""
    yose = [args.yose, "--threads", "1", "--no-resign", *(["--net", args.net] if args.net else [])]
    own = [*yose, *limit(args, None), "--endgame", "full"]
    game = ["--variant", "coupon", "--coupons", args.coupons]
    command = [args.yose, "match", *(game if name == "coupons" else ["--rules", "japanese"])]
    command += ["--komi", "6.5", "--openings", str(args.out / "openings.sgf"), "--json", "--quiet"]
    command += ["--games", str(2 * args.pairs), "-j", str(args.jobs), "--out", str(args.out / name)]
    command += ["--engine", shlex.join(own), "--engine", shlex.join(rival(name, args, yose))]
    summary = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    pairing = summary["pairings"][0]
    margin = pairing["margin"] or {}
    value, low, high = (margin.get(key) for key in ("value", "low", "high"))
    gain = "unknown" if None in (value, low, high) else f"{value:+.2f} ({low:+.2f} to {high:+.2f})"
    times = " and ".join(f"{engine['seconds_per_move']:.3f}" for engine in summary["engines"])
    games = f"{pairing['counted_games']} counted games of {summary['games']}"
    results = "-".join(str(pairing[key]) for key in ("wins", "draws", "losses"))
    return f"{name}: {gain} points a game; {games}; won-drawn-lost {results}; {times} s a move"


def main() -> None:
    """Reads the flags, and plays the matches."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="+", choices=MATCHES)
    parser.add_argument("--games", type=Path, required=True, help="an .xz file, one SGF a line")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the matches")
    parser.add_argument("--yose", default="target/release/yose")
    parser.add_argument("--net", help="Yose's net, if not its default")
    parser.add_argument("--katago", default="katago")
    parser.add_argument("--katago-net", help="KataGo's model file")
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--skip", type=int, default=0, help="suitable games to pass over first")
    parser.add_argument("--before-end", type=int, default=50, help="moves to take off each game")
    parser.add_argument("--coupons", default="5..0.5")
    parser.add_argument("--seconds", type=float, default=0.25, help="a move, for all engines")
    parser.add_argument("--playouts", type=int, help="a move, in place of --seconds")
    parser.add_argument("--rival-playouts", type=int, help="for Yose without the module")
    parser.add_argument("--katago-playouts", type=int)
    parser.add_argument("--jobs", type=int, default=1, help="games at a time")
    args = parser.parse_args()
    if "katago" in args.matches and not args.katago_net:
        parser.error("the match against KataGo needs --katago-net")
    args.out.mkdir(parents=True, exist_ok=True)
    # A match refuses to resume if its openings change, so they are enough for any --pairs.
    positions = openings(args.games, args.skip, max(args.pairs, 500), args.before_end)
    (args.out / "openings.sgf").write_text(positions)
    for name in args.matches:
        print(play(name, args), flush=True)


if __name__ == "__main__":
    main()
