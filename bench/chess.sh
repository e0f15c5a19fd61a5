#!/usr/bin/env bash
# Measures chess against Debian's engines, with python-chess as the referee.
#
# Usage: bench/chess.sh JOB...
#   perft                          against Stockfish, over ROUNDS rounds (3)
#   glaurung, ethereal, stockfish  a match of GAMES games (400) at 2+0.02 s, JOBS (1) at once
#   threads                        the same, for two threads against one
#   PROGRAM                        the same, against another build of saddle-chess
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
PATH=$PATH:/usr/games

set_up
ours=$root/build/release/bin/saddle-chess

# play FIRST SECOND [OPTION...]
play() {
  need_python_tools
  printf '%-12s' "$job"
  "$root/build/python/bin/python" "$root/bench/referee.py" "$@" --games "${GAMES:-400}" \
    --jobs "${JOBS:-1}" --openings "$(data chess/openings.epd)"
}

# The peers get a second's grace on the clock; saddle gets none.
play_peer() {
  need "$1"
  play "$ours" "$* Threads=1 Hash=16" --grace 1
}

# Each count is Stockfish's own, and its time to start is taken off.
time_perft() {
  need stockfish
  : >"$scratch/questions"
  count_by_saddle="\"\$0\" count chess --depth \$1 --position \"\$2\" --json | grep -oP '\"leaves\": \\K[0-9]+'"
  count_by_stockfish="printf 'position fen %s\ngo perft %s\n' \"\$1\" \$0 | stockfish | grep -oP 'searched: \\K[0-9]+'"
  printf '%-14s %14s %9s %10s %6s\n' 'perft, CPU s' leaves saddle Stockfish lead
  while read -r name depth board; do
    rm -f "$scratch"/runs.*
    bash -c "$count_by_stockfish" 1 "$board" >"$scratch/answers"
    for ((round = 0; round < rounds; round++)); do
      measure start bash -c "$count_by_stockfish" 1 "$board"
    done
    bash -c "$count_by_stockfish" "$depth" "$board" >"$scratch/answers"
    for ((round = 0; round < rounds; round++)); do
      measure saddle bash -c "$count_by_saddle" "$saddle" "$depth" "$board"
      measure stockfish bash -c "$count_by_stockfish" "$depth" "$board"
    done
    peer=$(awk -v all="$(median stockfish cpu)" -v start="$(median start cpu)" 'BEGIN { print all - start }')
    printf '%-14s %14s %9.2f %10.2f %6s\n' "$name, $depth" "$(<"$scratch/answers")" \
      "$(median saddle cpu)" "$peer" "$(ratio "$peer" "$(median saddle cpu)")"
  done <<'END'
start 6 rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
middlegame 6 r3k2r/ppqbnppQ/2n1p3/3pP3/3p1P2/P1P5/2P1N1PP/R1B1KB1R w KQq - 1 13
rooks 7 8/5pk1/6p1/R6p/P6P/6P1/r4PK1/8 w - - 0 1
END
}

for job in "$@"; do
  case $job in
    perft) time_perft ;;
    glaurung) play_peer glaurung OwnBook=false ;;
    ethereal) play_peer ethereal-chess MoveOverhead=10 ;;
    stockfish) play_peer stockfish ;;
    threads) play "$ours Threads=2" "$ours" ;;
    *) play "$ours" "$job" ;;
  esac
done
