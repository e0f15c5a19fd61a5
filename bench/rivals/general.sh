#!/usr/bin/env bash
# Plays games against a plain UCT with RAVE at equal time: as they are, and then with a network.
#
# Usage: bench/rivals/general.sh LEARNING-TIME [GAME...]     such as 10m; 0 leaves the networks out
# GAMES (100) are played at MILLISECONDS (10) a move. By default the games are the examples.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
learning=${1:?Usage: bench/rivals/general.sh LEARNING-TIME [GAME...]}
shift
(($#)) || set -- "$root"/examples/{breakthrough,connect4,dots-and-boxes,coin-row,twenty-one}.lua \
  "$root"/examples/classics/*.lua
set_up

match() {
  "$root/build/release/bin/uct_rave" "$1" "${GAMES:-100}" "${MILLISECONDS:-10}" "${@:2}"
}

for game in "$@"; do
  score=$(match "$game")
  printf '%-26s %s' "$(basename "$game")" "$score"
  if [[ $learning != 0 ]]; then
    rm -f "$scratch/learned.net"
    "$saddle" learn network "$game" --time "$learning" --threads 2 --out "$scratch/learned.net" >/dev/null
    score=$(match "$game" "$scratch/learned.net")
    printf '; with a network, %s' "$score"
  fi
  echo
done
