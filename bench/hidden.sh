#!/usr/bin/env bash
# Times the solvers of hidden information.
#
# Usage: [OLD=PROGRAM] bench/hidden.sh [PEER...]
#
# A peer takes `GAME.efg EXPLOITABILITY MOST_SECONDS`, and prints `ITERATIONS SECONDS EXPLOITABILITY`,
# where exploitability is half of our gap. Its seconds are those of its iterations alone. saddle's are
# those of its whole solver, with every best response that it takes to know when to stop. OLD is another
# saddle, for the exact solve of a tree.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
set_up
need jq
patience=${PATIENCE:-600}

# variant EXAMPLE SIZE: leaves that example in $scratch/game.lua, with its first constant changed.
variant() {
  sed -E "0,/^(local [A-Z]+ =) [0-9]+/s//\\1 $2/" "$root/examples/hidden/$1.lua" >"$scratch/game.lua"
  rm -f "$scratch"/runs.*
}

# solve GAME OPTION...: adds the seconds of solving, those of unrolling and the MiB to the runs.
solve() {
  "$(type -P time)" -f %M -o "$scratch/time" "$saddle" solve "$@" --json >"$scratch/result"
  echo "$(jq -r '"\(.seconds - .unrolling_seconds) \(.unrolling_seconds)"' "$scratch/result")" \
    $(($(<"$scratch/time") / 1024)) >>"$scratch/runs.saddle"
}

against_peers() {
  variant leduc "$1"
  "$saddle" convert "$scratch/game.lua" --out "$scratch/game.efg"
  local seconds reached index
  for ((round = 0; round < rounds; round++)); do
    solve "$scratch/game.lua" --gap 2e-4
    for index in "${!peers[@]}"; do
      read -r _ seconds reached < <("${peers[index]}" "$scratch/game.efg" 1e-4 "$patience")
      echo "$seconds" >>"$scratch/runs.$index"
      awk -v reached="$reached" 'BEGIN { exit reached > 1e-4 }' || say "${peers[index]} got only to $reached."
    done
  done
  printf 'Leduc with %d ranks, %d nodes: saddle %.4f s' "$1" "$(jq .nodes "$scratch/result")" "$(median saddle cpu)"
  for index in "${!peers[@]}"; do
    printf '; %s %.2f s, or %sx' "${peers[index]##*/}" "$(median "$index" cpu)" \
      "$(ratio "$(median "$index" cpu)" "$(median saddle cpu)")"
  done
  echo
}

exactly() {
  variant leduc 8
  "$saddle" convert "$scratch/game.lua" --out "$scratch/game.efg"
  : >"$scratch/questions"
  "$saddle" solve "$scratch/game.efg" --json | jq .value >"$scratch/answers"
  for ((round = 0; round < rounds; round++)); do
    for program in "$saddle" ${OLD:+"$OLD"}; do
      # shellcheck disable=SC2016 # the inner shell expands them
      measure "${program//\//}" sh -c '"$0" solve "$1" --json | jq .value' "$program" "$scratch/game.efg"
    done
  done
  local new
  new=$(median "${saddle//\//}" cpu)
  echo "Leduc with 8 ranks, exactly: $new s${OLD:+; before, $(median "${OLD//\//}" cpu) s, or $(ratio "$(median "${OLD//\//}" cpu)" "$new")x}"
}

by_size() {
  variant "$1" "$2"
  for ((round = 0; round < rounds; round++)); do
    solve "$scratch/game.lua" --gap 2e-4 "${@:3}"
  done
  printf '%-28s %10d %10.3f %10.3f %6.0f\n' "$*" "$(jq .nodes "$scratch/result")" \
    "$(median saddle wall)" "$(median saddle cpu)" "$(median saddle memory)"
}

peers=("$@")
against_peers 3
against_peers 14
exactly
printf '%-28s %10s %10s %10s %6s\n' 'to a gap of 2e-4' nodes unrolling solving MiB
by_size leduc 3
by_size leduc 14
by_size leduc 24
by_size leduc 52
by_size leduc 52 --threads 2
by_size liars-dice 6
by_size goofspiel 6
