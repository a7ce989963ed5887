#!/usr/bin/env bash
# One shard of a match for each task of a Slurm job array, in a folder that all nodes share:
#
#   job=$(sbatch --parsable --array=1-8 tools/cluster/match.sbatch OUT MATCH.toml)
#   sbatch --dependency="afterany:$job" tools/cluster/match.sbatch OUT
#
# Everything after OUT goes to `yose match`. Outside an array it merges the shards in OUT/merged.
# A task that is requeued or submitted again resumes its shard. To submit only some, name the
# whole count: SHARDS=8 sbatch --array=3,5 ...
# $YOSE names the program, if it is not on the PATH.
#
#SBATCH --job-name=yose-match
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

out=${1:?usage: sbatch --array=1-N match.sbatch OUT MATCH.toml}
shift
yose=${YOSE:-yose}

if [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    if [ $# -gt 0 ]; then
        echo "error: to play a match, submit this with --array=1-N" >&2
        exit 2
    fi
    exec "$yose" match --merge "$out"/shard-* --out "$out/merged"
fi

shard=$SLURM_ARRAY_TASK_ID
if [ -z "${SHARDS:-}" ] && [ "$SLURM_ARRAY_TASK_MAX" != "$SLURM_ARRAY_TASK_COUNT" ]; then
    echo "error: use --array=1-N, or set SHARDS=N" >&2
    exit 2
fi
# With exec, Slurm's warning signal reaches the match, which then writes its reports.
exec "$yose" match "$@" --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" --out "$out/shard-$shard"
