#!/usr/bin/env bash
# Times saddle against itself: one thread against two, with hooks against without, and start-up.
# Every answer is checked. Figures are medians over ROUNDS rounds (3), with --memory 128M.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

hard=$(data connect4/Test_L1_R3)
middle=$(data connect4/Test_L2_R2)
early=$(data connect4/Test_L1_R2)
endgames=$(data othello/ffo-40-44.obf)
set_up

# threads TITLE GAME FILE
threads() {
  pose "$3"
  for ((round = 0; round < rounds; round++)); do
    for count in 1 2; do
      measure "$count" "$saddle" solve "$2" --batch - --threads "$count" --memory 128M
    done
  done
  printf '%-28s %10.2f %10.2f %9s %9.0f\n' "$1" "$(median 1 wall)" "$(median 2 wall)" \
    "$(ratio "$(median 1 wall)" "$(median 2 wall)")" "$(median 2 memory)"
}

printf '%-28s %10s %10s %9s %9s\n' 'wall seconds' '1 thread' '2 threads' speed-up 'peak MiB'
threads 'connect4, empty' connect4 <(echo 'start 1')
# The hardest are among those with the fewest stones.
while read -r moves score; do
  threads "connect4, $moves" connect4 <(echo "$moves $score")
done < <(awk 'length($1) == 3 && ++taken <= 4' "$hard")
threads 'othello, #40 to #44' othello "$endgames"
threads 'kalah:6,3' kalah:6,3 <(echo 'start 2')

printf '\n%-28s %10s %10s %9s\n' 'CPU seconds' 'all hooks' 'no hooks' ratio
for set in "$middle:0" "$early:100"; do
  pose "${set%:*}" "${set##*:}"
  for ((round = 0; round < rounds; round++)); do
    measure hooks "$saddle" solve connect4 --batch - --memory 128M
    measure bare "$root/build/release/bin/bare_connect4"
  done
  printf '%-28s %10.2f %10.2f %9s\n' "$(basename "${set%:0}")" "$(median hooks cpu)" \
    "$(median bare cpu)" "$(ratio "$(median bare cpu)" "$(median hooks cpu)")"
done

printf '\n%-28s %10s\n' 'whole process, mean of 100' ms
for game in tictactoe nim:3,4,5 othello:4 kalah:3,3 connect4:4x4; do
  started=$EPOCHREALTIME
  for ((run = 0; run < 100; run++)); do
    "$saddle" solve "$game" >/dev/null
  done
  awk -v game="$game" -v from="$started" -v to="$EPOCHREALTIME" \
    'BEGIN { printf "%-28s %10.1f\n", game, (to - from) * 10 }'
done
