#!/usr/bin/env bash
# Times saddle and any peers side by side on a game's exact scores, and checks every answer.
#
# Usage: bench/peers.sh connect4|othello [--set FILE[:LINES]]... [PEER...]
#
# A peer is a program that reads one position a line, and prints `position score`. A set has lines of
# the same form. The defaults, from SADDLE_TEST_DATA, are four of Pascal Pons's, and Othello's endgames
# #40 to #44. The programs take turns for ROUNDS rounds (3), and the table gives the median
# CPU seconds of each whole process.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

game=${1:?Usage: bench/peers.sh connect4|othello [--set FILE[:LINES]]... [PEER...]}
shift
sets=()
while [[ ${1:-} == --set ]]; do
  sets+=("${2:?--set needs a file}")
  shift 2
done
if ((${#sets[@]} == 0)) && [[ $game == othello ]]; then
  sets=("$(data othello/ffo-40-44.obf)")
elif ((${#sets[@]} == 0)); then
  for name in Test_L2_R2 Test_L1_R1 Test_L1_R2 Test_L1_R3; do
    sets+=("$(data "connect4/$name")")
  done
  sets[2]+=:200
  sets[3]+=:10
fi
peers=("$@")
set_up

printf '%-16s %12s' set saddle
for peer in "${peers[@]}"; do
  printf ' %12s' "$(basename "$peer")"
done
printf ' %22s %12s\n' 'fastest peer / saddle' 'saddle MiB'

for set in "${sets[@]}"; do
  if [[ $set =~ ^(.*):([0-9]+)$ ]]; then
    pose "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
  else
    pose "$set"
  fi
  for ((round = 0; round < rounds; round++)); do
    measure saddle "$saddle" solve "$game" --batch - --threads 1 --memory 128M
    for index in "${!peers[@]}"; do
      measure "$index" "${peers[index]}"
    done
  done

  printf '%-16s %12.2f' "$(basename "$set")" "$(median saddle cpu)"
  for index in "${!peers[@]}"; do
    printf ' %12.2f' "$(median "$index" cpu)"
  done
  lead=-
  if ((${#peers[@]})); then
    fastest=$(for index in "${!peers[@]}"; do median "$index" cpu; done | sort -g | sed -n 1p)
    lead=$(ratio "$fastest" "$(median saddle cpu)")
  fi
  printf ' %22s %12.0f\n' "$lead" "$(median saddle memory)"
done
