#!/usr/bin/env bash
# Plays 100 fast games under four clocks, with 50 ms added to every move, and counts the losses on
# time. The referee forgives nothing, and one side never hears time_left.
# Usage: tools/clients/clock_match.sh YOSE [GAMES_AT_A_TIME]
set -euo pipefail
yose=$1
proxy="python3 $(dirname "$0")/lag_proxy.py --milliseconds 50"
engine="$yose --threads 1 --memory 32"
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT

for match in 26:4 24:1+0.15 26:0.5+1x0.2 24:0.5+5/1; do
    "$yose" match --quiet --size 7 --games "${match%:*}" --clock "${match#*:}" --lag 0 \
        -j "${2:-1}" --out "$out/${match//\//-}" --name 1=told --name 2=untold \
        --engine "$proxy -- $engine" --engine "$proxy --no-time-left -- $engine" >/dev/null
done
results=$(find "$out" -name 'game-*.sgf' -exec grep -ho 'RE\[[^]]*\]' {} +)
find "$out" -name 'game-*.sgf' -exec grep -l 'RE\[.+[TF]' {} + || true
losses=$(grep -c '+[TF]' <<<"$results" || true)
echo "$losses losses on time or by forfeit in $(wc -l <<<"$results") games"
[ "$losses" = 0 ]
