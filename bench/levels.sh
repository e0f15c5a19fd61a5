#!/usr/bin/env bash
# Plays each level against the one below, and level 1 against random moves. Levels go by nodes, so the
# results do not depend on the machine.
#
# Usage: bench/levels.sh GAME [GAMES [HIGHEST-LEVEL]]
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
set_up

below=random
for ((level = 1; level <= ${3:-10}; level++)); do
  printf 'level %-2d ' "$level"
  "$saddle" match "$1" --first "level=$level" --second "$below" --games "${2:-200}" --threads all | standing
  below=level=$level
done
