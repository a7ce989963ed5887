#!/usr/bin/env bash
# Plays each variant's engine against random play, against itself at an eighth of the playouts and,
# where the rules change the play, against plain Go's search. Fixed playouts make it repeatable.
#
# Usage: tools/variants/strength.sh YOSE OUT_FOLDER [VARIANT...]
set -euo pipefail
yose=$1 out=$2
shift 2
[ $# -gt 0 ] || set -- tibetan sunjang batoo capture time-is-money cards cardie multi-player paper phantom

for variant in "$@"; do
    playouts=400 rivals=${RIVALS:-random eighth}
    case $variant in
        tibetan) options="size=9 komi=-3.5" rivals=${RIVALS:-random eighth go} ;;
        sunjang) options="size=9 komi=6.5" rivals=${RIVALS:-random eighth go} ;;
        capture | paper) options="size=9" rivals=${RIVALS:-random eighth go} ;;
        batoo) options="size=7 plus=A4,D1,D7,G4 minus=B2,B6,F2,F6" ;;
        cards | cardie | multi-player) options="size=7" playouts=240 ;;
        *) options="size=7" ;;
    esac
    # Sunjang is judged by its margins, which a resignation would hide.
    [ "$variant" = sunjang ] && manners=--no-resign || manners=
    engine="'$yose' $manners --net ${NET:-none} --threads 1 --playouts"
    for rival in $rivals; do
        games=${GAMES:-40}
        # Only the full board has four corners that are worth fighting for.
        [ "$variant $rival" != "tibetan go" ] || options="size=17" playouts=200
        playouts=${PLAYOUTS:-$playouts}
        settings=()
        for option in $options; do settings+=(--set "$option"); done
        case $rival in
            random) other=random games=${GAMES:-20} ;;
            eighth) other="$engine $((playouts / 8))" ;;
            go) other="$engine $playouts --as-go" ;;
        esac
        echo "== $variant ($options) at $playouts playouts against $rival"
        "$yose" match -q --variant "$variant" "${settings[@]}" --games "$games" --out "$out/$variant-$rival" \
            --engine "$engine $playouts" --engine "$other"
    done
done
