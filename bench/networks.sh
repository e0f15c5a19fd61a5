#!/usr/bin/env bash
# Plays networks against simpler evaluations, in GAMES games (200) at 5 ms a move.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
set_up
cd "$scratch"

# play GAME NETWORK RIVAL
play() {
  printf '%-20s against %-12s' "$(basename "$1")" "$3"
  "$saddle" match "$1" --first "time=5ms,weights=$2" --second "time=5ms,weights=$3" \
    --games "${GAMES:-200}" --threads all | standing
}

for game in othello connect4 kalah; do
  play "$game" network features
done
echo '{"seeds in the store": 1}' >seeds.json
play kalah network seeds.json
echo '{"boxes": 1}' >boxes.json
"$saddle" learn network "$root/examples/dots-and-boxes.lua" --time 1m --threads 2 --out dots.net >/dev/null
play "$root/examples/dots-and-boxes.lua" dots.net boxes.json
