#!/usr/bin/env bash
# Measures learning: 40 s of self-play from zero, a large fit, and play with unknown payoffs.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
set_up
cd "$scratch"

# self_play GAME FEATURE: the learned weights against a player who counts only that.
self_play() {
  printf '{"%s": 1}\n' "$2" >simple.json
  local games
  games=$("$saddle" learn weights "$1" --time 40s --out learned.json --json | grep -oP '"games": \K[0-9]+(?=, "pos)')
  printf '%-20s %8s games; against "%s": ' "$(basename "$1")" "$games" "$2"
  "$saddle" match "$1" --first depth=3,weights=learned.json --second depth=3,weights=simple.json \
    --games 200 | sed -nE 's/.*: ([0-9.]+%).*/\1/p'
}
self_play othello discs
self_play connect4 'open lines with a stone'
self_play kalah 'seeds in the store'
self_play "$root/examples/dots-and-boxes.lua" boxes

printf '\n600,000 positions: '
"$(type -P time)" -f '%M KiB at most' "$root/build/release/bin/fit" data.txt

# random_table SEED: 5 x 5, with payoffs from -1 to 1.
random_table() {
  awk -v seed="$1" 'BEGIN { srand(seed); for (i = 1; i <= 25; i++) printf "%.3f%s", 2 * rand() - 1, i % 5 ? "," : "\n" }'
}

printf '\n%-44s %12s %12s\n' 'a million rounds, noise 1, worst of 20 seeds' 'one player' both
for method in exp3 regret-matching; do
  for table in rock-paper-scissors penalty penalty-sure-left random; do
    for seed in {1..20}; do
      if [[ $table == random ]]; then
        random_table "$seed"
      else
        cat "$root/examples/tables/$table.csv"
      fi >table.csv
      "$saddle" learn payoffs table.csv --noise 1 --rounds 1M --seed "$seed" --method "$method" --json
    done | sed -E 's/.*"gains": \["([^"]*)", "([^"]*)".*/\1 \2/' |
      awk -v title="$method, $table" '
        { one = $1 > one ? $1 : one; one = $2 > one ? $2 : one; both = $1 + $2 > both ? $1 + $2 : both }
        END { printf "%-44s %12.4f %12.4f\n", title, one, both }'
  done
done
