#!/usr/bin/env bash
# Plays a game's search against itself without one technique of selective play at a time.
#
# Usage: bench/techniques.sh GAME [GAMES [CLOCK [TECHNIQUE...]]]
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
set_up

player=clock=${3:-150ms+1.5ms}
techniques=("${@:4}")
((${#techniques[@]})) ||
  techniques=(all reductions late-moves history futility extensions null-move exchange pacing)
for technique in "${techniques[@]}"; do
  printf '%-12s' "$technique"
  "$saddle" match "$1" --first "$player" --second "$player,without=$technique" --games "${2:-400}" \
    --memory 32M --threads all | standing
done
