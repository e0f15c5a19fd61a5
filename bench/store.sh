#!/usr/bin/env bash
# Measures what a store costs, and what more workers gain.
#
# Usage: bench/store.sh JOB...
#   cost               a long solve with and without --store, over ROUNDS rounds (3)
#   root, book, batch  one MPI worker against two
#   simulate           more workers, on the jobs of a root and of a book
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
set_up

# The second player wins both with the last stone.
long_solve=(connect4:10x4 --batch -)
book=(connect4:6x6 --batch - --book-depth 4)
result='start -1'

# timed LABEL RANKS ARGUMENT...: with a new store. No ranks means without MPI.
timed() {
  local label=$1 ranks=$2 program=("$saddle")
  shift 2
  ((ranks == 0)) || program=(mpirun --allow-run-as-root --oversubscribe --bind-to none
    -n "$ranks" "$saddle-mpi")
  rm -f "$scratch/store.db"
  measure "$label" "${program[@]}" solve "$@" --store "$scratch/store.db"
}

show() {
  printf '%-6s %-12s %7.1f s   %-12s %7.1f s   ratio %s\n' "$job" "$1" "$(median "$1" wall)" \
    "$2" "$(median "$2" wall)" "$(ratio "$(median "$1" wall)" "$(median "$2" wall)")"
}

compare_workers() {
  for ((round = 0; round < rounds; round++)); do
    timed one-worker 2 "$@"
    timed two-workers 3 "$@"
  done
  show one-worker two-workers
}

# While workers are starved, jobs are split after a 32nd of the usual time.
simulate() {
  timed logged 0 "$@" --job-time 62ms --job-log "$scratch/jobs.csv"
  echo "$*:"
  "$root/build/python/bin/python" "$root/bench/simulate.py" "$scratch/jobs.csv"
}

for job in "$@"; do
  case $job in
    cost)
      pose <(echo "$result")
      for ((round = 0; round < rounds; round++)); do
        measure plain "$saddle" solve "${long_solve[@]}"
        timed stored 0 "${long_solve[@]}"
      done
      show stored plain
      ;;
    root) pose <(echo "$result") && compare_workers "${long_solve[@]}" ;;
    book) pose <(echo "$result") && compare_workers "${book[@]}" ;;
    batch) pose "$(data connect4/Test_L1_R2)" && compare_workers connect4 --batch - ;;
    simulate)
      need_python_tools
      pose <(echo "$result") && simulate "${long_solve[@]}"
      pose <(echo "$result") && simulate "${book[@]}"
      ;;
    *) say "There is no job '$job'." && exit 2 ;;
  esac
done
