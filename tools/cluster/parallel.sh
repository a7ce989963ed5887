#!/usr/bin/env bash
# Plays a match in N shards with GNU parallel, and merges them in OUT/merged:
#
#   tools/cluster/parallel.sh N OUT MATCH.toml
#
# Everything after OUT goes to `yose match`. Run it again to resume. For other machines that share
# this folder: PARALLEL='--sshlogin 4/one,4/two --workdir .' tools/cluster/parallel.sh ...
# $YOSE names the program, if it is not on the PATH.
set -euo pipefail

if [ $# -lt 3 ]; then
    echo "usage: $0 N OUT MATCH.toml" >&2
    exit 2
fi
shards=$1 out=$2 yose=${YOSE:-yose}
shift 2

seq "$shards" | parallel --quote --tag --line-buffer \
    "$yose" match "$@" --shard "{}/$shards" --out "$out/shard-{}"
"$yose" match --merge "$out"/shard-* --out "$out/merged"
