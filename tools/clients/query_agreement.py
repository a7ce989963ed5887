#!/usr/bin/env python3
"""Puts generated JSON queries, good and bad, to Yose and to KataGo, and compares the answers.

They must agree on which are errors, on the warnings, on the fields that come back, and on every
figure that comes from a net without search. Each query is asked twice: without a human-imitation
net, and with one of random weights. The exit status is 1 if any answers differ.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import random_human

Json = dict[str, Any]

# These make KataGo show its net the position as Yose does: unturned, with the last moves,
# and with no handicap made of White's passes.
CONFIG = """\
numAnalysisThreads = 1
numSearchThreads = 1
nnMaxBatchSize = 1
nnCacheSizePowerOfTwo = 12
maxBoardSizeForNNBuffer = 9
logToStderr = false
reportAnalysisWinratesAs = BLACK
nnRandomize = false
rootSymmetryPruning = false
ignorePreRootHistory = false
conservativePass = false
enablePassingHacks = false
assumeMultipleStartingBlackMovesAreHandicap = false
"""
RULES: list[Any] = [
    *["Chinese", "chinese_ogs", "japanese", "korean", "AGA", "bga", "new zealand", "GOE", "ing"],
    *["tromp-taylor", "aga-button", "stone_scoring", "ancient territory", "ancientarea"],
    *["koSIMPLEscoreAREAtaxALLsui0", "koSITUATIONALscoreTERRITORYsui1whbN-1komi4.5"],
    *["sui0 button1 fpok1", '{"ko": "SIMPLE", "scoring": "TERRITORY"}'],
    {"score": "AREA", "tax": "SEKI", "hasButton": True, "komi": 5},
    {"ko": "SIMPLE", "scoring": "TERRITORY", "suicide": False, "friendlyPassOk": False},
]
PROFILES = ["rank_20k", "rank_9d", "preaz_5k", "rank_3k_1d", "proyear_1850", "proyear_2022"]
FLAGS = ["Ownership", "OwnershipStdev", "MovesOwnership", "MovesOwnershipStdev", "PVVisits"]
MISSING = object()


def limit(player: Any, moves: Any, depth: Any = 1) -> list[Json]:
    return [{"player": player, "moves": moves, "untilDepth": depth}]


def changes() -> list[Json]:
    """What a client may add to a plain query or get wrong in it."""
    values: dict[str, list[Any]] = {
        "boardXSize": [MISSING, 1, 29, "9", 8.5],
        "boardYSize": [MISSING, 0],
        "moves": [MISSING, "D4", [["B"]], [["Q", "A1"]], [["B", "Z9"]], [["B", "A1"], ["W", "A1"]]],
        "initialStones": [{}, [["B", "pass"]], [["B", "A2"], ["B", "B1"], ["W", "A1"]]],
        "initialPlayer": ["white", "b", "red", 1],
        "rules": ["klingon", "", 7, {"ko": "NEVER"}, {"superko": True}, "koSIMPLEsui2", "{"],
        "komi": [0, -150, 151, 3.75, "7.5"],
        "whiteHandicapBonus": ["N", "N-1", "0", "N+1"],
        "analyzeTurns": [[], [0], [0, 0], [99], [-1], 0, ["0"]],
        "maxVisits": [0, -1, 2.5, "2"],
        "analysisPVLen": [1, 0, 1001, 1.5],
        "priority": [-7, 0.5, "high"],
        "priorities": [[1], 3],
        "rootPolicyTemperature": [1.5, 0, "hot"],
        "rootFpuReductionMax": [0, 3],
        "reportDuringSearchEvery": [1000, 0, -1, "often"],
        "firstReportDuringSearchAfter": [1000, 0],
        "includePolicy": ["true", 1],
        "includeMovesOwnership": ["yes"],
        "includeOwnershipStdev": [0],
        "avoidMoves": [[], {}, limit("B", ["A1", "pass"], 3), limit("B", ["Z9"]), [{"moves": []}]],
        "allowMoves": [limit("Q", []), limit("B", [], 0), limit("W", "A1")],
        "maxvisits": [2],
        "includeNoResultValue": [True],
        "terminateId": ["q"],
    }
    settings: list[Any] = [
        *[[], {}, {"maxTime": 0}, {"maxTime": "5"}, {"maxTime": -1}, {"maxtime": 1}, {"level": 3}],
        *[{"maxVisits": 0}, {"maxPlayouts": 2}, {"wideRootNoise": 0.04}, {"wideRootNoise": 6}],
        *[{"antiMirror": False}, {"antiMirror": 1}, {"cpuctExploration": "high"}, {"noise": 1}],
        *[{"reportAnalysisWinratesAs": view} for view in ["WHITE", "sidetomove", "RED"]],
        *[{"playoutDoublingAdvantagePla": player} for player in ["BLACK", "both"]],
        *[{"humanSLProfile": name} for name in ["rank_21k", "proyear_2024", "rank_5k_", "_"]],
        {"humanSLChosenMoveProp": 0.5},
    ]
    empty: Json = {"moves": [], "initialStones": [], "initialPlayer": "B"}
    captured = [["W", "A1"], ["W", "B1"], ["B", "A2"], ["B", "B2"], ["B", "C1"]]
    return [
        *({field: value} for field, wrong in values.items() for value in wrong),
        *({"overrideSettings": setting} for setting in settings),
        *({**empty, "allowMoves": limit("B", moves)} for moves in [[], ["pass"], ["A1", "(1,1)"]]),
        {**empty, "initialStones": captured, "rules": "chinese"},
        {**empty, "moves": [["B", "A2"], ["W", "pass"], ["B", "B1"], ["W", "A1"]]},
        {"allowMoves": limit("B", ["A1"]), "avoidMoves": []},
        {"analyzeTurns": [0], "priorities": [5]},
        {"analyzeTurns": [0], "priorities": [5], "priority": 1},
        *({"action": name} for name in ["query_version", "query_models", "terminate_all", "dance"]),
        {"action": "terminate"},
    ]


def plain_query(chance: random.Random) -> Json:
    """A few moves on points too far apart for any capture."""
    width, height = chance.randint(5, 9), chance.randint(5, 9)
    points = [f"{'ABCDEFGHJ'[x]}{y}" for x in range(1, width, 2) for y in range(3, height + 1, 2)]
    chance.shuffle(points)
    handicap = chance.choice([0, 0, 0, 2])
    stones, vertices = points[:handicap], points[handicap:][: chance.randint(0, 6)]
    if vertices and chance.random() < 0.3:
        vertices.insert(chance.randint(1, len(vertices)), "pass")
    query: Json = {
        "boardXSize": width,
        "boardYSize": height,
        "initialStones": [["B", stone] for stone in stones],
        "moves": [["BW"[(turn + bool(handicap)) % 2], at] for turn, at in enumerate(vertices)],
        "rules": chance.choice(RULES),
        "maxVisits": 2,
        "includePolicy": chance.random() < 0.7,
        **{f"include{flag}": True for flag in FLAGS if chance.random() < 0.3},
    }
    if chance.random() < 0.5:
        query["komi"] = chance.choice([0.5, 6, 6.5, 7.5, -3])
    if chance.random() < 0.3:
        query["analyzeTurns"] = [0, len(vertices)]
    return query


def generate(count: int, seed: int) -> list[Json]:
    """Each change once, and then plain queries, of which half have a human profile."""
    chance, todo = random.Random(seed), changes()
    queries = []
    for index in range(count):
        change = todo[index] if index < len(todo) else {}
        if not change and index % 2:
            change = {"overrideSettings": {"humanSLProfile": PROFILES[index // 2 % len(PROFILES)]}}
        query = {"id": str(index), **plain_query(chance), **change}
        queries.append({field: value for field, value in query.items() if value is not MISSING})
    # An action must not overtake the queries that it could end.
    return sorted(queries, key=lambda query: "action" not in query)


def answers(command: list[str], queries: list[Json]) -> dict[str, list[Json]]:
    lines = "".join(json.dumps(query) + "\n" for query in queries)
    done = subprocess.run(command, input=lines, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed: {done.stderr[-2000:]}")
    # KataGo's error for an unknown action has no id.
    nameless = next((query["id"] for query in queries if query.get("action") == "dance"), "")
    found = defaultdict(list)
    for message in map(json.loads, done.stdout.splitlines()):
        found[message.get("id", nameless)].append(message)
    return found


def summary(messages: list[Json]) -> Json:
    """All of one query's answers that the engines must share, by name."""
    if any("error" in message for message in messages):
        return {"error": True}
    # Yose also warns of settings that only KataGo has a use for.
    warnings = [it for it in messages if "warning" in it and "no effect" not in it["warning"]]
    facts: Json = {"warnings": sorted(it["field"] for it in warnings)}
    for reply in (message for message in messages if "warning" not in message):
        turn = reply.get("turnNumber", "action")
        parts = {"": [reply], "models.": reply.get("models", [])}
        parts |= {
            "rootInfo.": [reply.get("rootInfo", {})],
            "moveInfos.": reply.get("moveInfos", []),
        }
        for prefix, objects in parts.items():
            for name, value in (item for found in objects for item in found.items()):
                is_figure = name.startswith(("raw", "human", "policy", "currentPlayer"))
                is_map = name.startswith("ownership")
                kept = value if is_figure and prefix != "moveInfos." else "sent"
                facts[f"turn {turn}: {prefix}{name}"] = len(value) if is_map else kept
        # Yose has always sent this too.
        facts.pop(f"turn {turn}: rootInfo.scoreMean", None)
        # Whether a move with a mirror image is shown depends on the search.
        facts.pop(f"turn {turn}: moveInfos.isSymmetryOf", None)
    return facts


def is_near(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(is_near, ours, theirs))
    if isinstance(ours, float) and isinstance(theirs, float):
        return abs(ours - theirs) <= 1e-4 + 1e-3 * abs(theirs)
    return bool(ours == theirs)


def compare(yose: list[str], katago: list[str], queries: list[Json]) -> Counter[str]:
    """Prints each difference, and counts the kinds of answer."""
    ours, theirs = answers(yose, queries), answers(katago, queries)
    kinds: Counter[str] = Counter()
    for query in queries:
        own, due = summary(ours[query["id"]]), summary(theirs[query["id"]])
        names = [name for name in own | due if not is_near(own.get(name), due.get(name))]
        kind = "errors" if "error" in due else "warnings" if due["warnings"] else "clean"
        kinds["different" if names else kind] += 1
        if names:
            print(json.dumps(query), file=sys.stderr)
        for name in names[:4]:
            print(f"  {name}: {own.get(name)!s:.60}; KataGo {due.get(name)!s:.60}", file=sys.stderr)
    return kinds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", help="a KataGo model file")
    parser.add_argument("--katago", required=True, help="KataGo's binary")
    parser.add_argument("--yose", default="target/release/yose")
    parser.add_argument("--queries", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    queries, different = generate(options.queries, options.seed), 0
    with tempfile.TemporaryDirectory() as folder:
        config, human = Path(folder, "analysis.cfg"), Path(folder, "human.bin")
        config.write_text(CONFIG, encoding="utf-8")
        random_human.write(human)
        for more in [[], ["-human-model", str(human)]]:
            flags = ["analysis", "-config", str(config), "-model", options.net, *more]
            yose = [options.yose, *flags, "--kernels", "f32"]
            kinds = compare(yose, [options.katago, *flags], queries)
            print(json.dumps({"human net": bool(more), "different": 0, **kinds}), flush=True)
            different += kinds["different"]
    return int(different > 0)


if __name__ == "__main__":
    sys.exit(main())
