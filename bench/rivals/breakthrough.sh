#!/usr/bin/env bash
# Learns Breakthrough from its rules on two threads, and plays Fairy-Stockfish and a plain UCT with
# RAVE at equal time.
#
# Usage: bench/rivals/breakthrough.sh [LEARNING-TIME]     10m by default
# GAMES (100) are played at MILLISECONDS (20) a move.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
set_up
need fairy-stockfish

rules=$root/bench/rivals/breakthrough8.lua
"$saddle" learn network "$rules" --time "${1:-10m}" --threads 2 --out "$scratch/learned.net" >/dev/null
match=("$rules" "${GAMES:-100}" "${MILLISECONDS:-20}" "$scratch/learned.net")
printf 'Fairy-Stockfish  '
"$root/build/release/bin/uci_rival" /usr/games/fairy-stockfish breakthrough "${match[@]}"
printf 'UCT with RAVE    '
"$root/build/release/bin/uct_rave" "${match[@]}"
