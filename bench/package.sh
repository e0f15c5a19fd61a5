#!/usr/bin/env bash
# Measures the packaged build, which chooses its instructions at run time, against the native one.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
set_up
build package all

# compare TITLE COMMAND: in which $0 is the folder of programs. Both must print the same.
compare() {
  rm -f "$scratch"/runs.*
  : >"$scratch/questions"
  local command="set -o pipefail; $2 | sed -E 's/\"seconds\": [0-9.e-]+//'"
  bash -c "$command" "$root/build/release/bin" >"$scratch/answers"
  for ((round = 0; round < rounds; round++)); do
    for preset in release package; do
      measure "$preset" bash -c "$command" "$root/build/$preset/bin"
    done
  done
  printf '%-28s %8.2f %9.2f %6s\n' "$1" "$(median release cpu)" "$(median package cpu)" \
    "$(ratio "$(median package cpu)" "$(median release cpu)")"
}

"$root/build/release/bin/make_table" random 1000 1000 csv >"$scratch/table.csv"
printf '%-28s %8s %9s %6s\n' 'CPU seconds' native packaged ratio
compare 'Connect Four after 227' "\$0/saddle solve connect4 --position 227 --json"
compare 'Othello, 10M nodes of play' "\$0/saddle best othello --nodes 10M --json"
compare 'Kalah(6,3)' "\$0/saddle solve kalah:6,3 --json"
compare 'chess, 3M nodes of play' "\$0/saddle best chess --nodes 3M --json"
compare 'chess, perft to depth 6' "\$0/saddle count chess --depth 6 --json"
compare 'zero-sum, 1000 x 1000' "\$0/saddle solve $scratch/table.csv --json"
