#!/usr/bin/env bash
# Times saddle and its peers side by side on payoff tables, and checks that the answers agree.
#
# Usage: bench/tables.sh [zero-sum] [awkward] [all] [logit] [threads] [small]      (by default, every part)
#
# Figures are median CPU seconds of whole processes, over ROUNDS rounds (3). Clp and lrsnash are
# installed; HiGHS and gambit-logit are used if HIGHS and GAMBIT_LOGIT name them. A peer is given
# PATIENCE seconds (120), and one that runs out of them is not run again on that table.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
set_up
need coinor-clp lrslib jq
patience=${PATIENCE:-120}
# Clp would otherwise be charged for the spinning of a threaded BLAS.
export OPENBLAS_NUM_THREADS=1
make_table=$root/build/release/bin/make_table

# timed LABEL COMMAND...: leaves what it printed in $scratch/LABEL. Fails if it ran out of patience.
timed() {
  local label=$1 status=0
  shift
  [[ ! -e $scratch/runs.$label.late ]] || return 1
  "$(type -P time)" -f '%U %S %e %M' -o "$scratch/time" timeout "$patience" "$@" \
    >"$scratch/$label" 2>&1 || status=$?
  if ((status == 124)); then
    touch "$scratch/runs.$label.late"
    return 1
  elif ((status)); then
    say "$* failed"
    exit 1
  fi
  awk '{ print $1 + $2, $3, $4 / 1024 }' "$scratch/time" >>"$scratch/runs.$label"
}

# The least that it took, for one that ran out of patience.
seconds() {
  if [[ -e $scratch/runs.$1 ]]; then median "$1" cpu; else echo "$patience"; fi
}

shown() {
  if [[ -e $scratch/runs.$1 ]]; then
    printf '%.2f' "$(seconds "$1")"
  elif [[ -e $scratch/runs.$1.late ]]; then
    printf '>%s' "$patience"
  else
    printf -- -
  fi
}

# agree LABEL PATTERN: the number after the pattern must be the value that saddle found.
agree() {
  local theirs ours
  theirs=$(sed -n "s/^$2 *\([-0-9.e+]*\).*/\1/p" "$scratch/$1" | tail -n 1)
  ours=$(sed -n 's/^Value: [^-0-9]*\([^ ]*\) for.*/\1/p' "$scratch/exact")
  awk -v theirs="$theirs" -v ours="$ours" 'BEGIN {
    if (split(ours, parts, "/") == 2) ours = parts[1] / parts[2]
    exit !(theirs != "" && ours != "" && (theirs - ours) ^ 2 < 1e-10 * (1 + ours ^ 2)) }' && return
  say "$1 gives the value $theirs, but saddle gives $ours"
  exit 1
}

zero_sum() {
  rm -f "$scratch"/runs.*
  "$make_table" "$@" csv >"$scratch/game.csv"
  "$make_table" "$@" mps >"$scratch/game.mps"
  for ((round = 0; round < rounds; round++)); do
    timed exact "$saddle" solve "$scratch/game.csv"
    timed approximate "$saddle" solve "$scratch/game.csv" --approximate
    agree approximate 'Value: between'
    if timed clp clp "$scratch/game.mps" -dualsimplex; then agree clp 'Optimal objective'; fi
    for solver in ${HIGHS:+ipm simplex}; do
      if timed "$solver" env -C "$scratch" "$HIGHS" --solver "$solver" --parallel off --threads 1 "$scratch/game.mps"; then
        agree "$solver" 'Objective value *:'
      fi
    done
  done
  local fastest
  fastest=$(for peer in clp ipm simplex; do seconds $peer; done | sort -g | head -n 1)
  printf '%-20s %7s %7s %7s %7s %7s %7s %7s %5.0f\n' "$*" "$(shown exact)" "$(shown approximate)" \
    "$(shown clp)" "$(shown ipm)" "$(shown simplex)" "$(ratio "$fastest" "$(seconds exact)")" \
    "$(ratio "$fastest" "$(seconds approximate)")" "$(median exact memory)"
}

zero_sum_heading() {
  printf '%-20s %7s %7s %7s %7s %7s %7s %7s %5s\n' table exact approx. Clp 'H. ipm' 'H. smp' lead \
    'a. lead' MiB
}

all_equilibria() {
  rm -f "$scratch"/runs.*
  "$make_table" pairs "$1" "$1" csv >"$scratch/game.csv"
  "$make_table" pairs "$1" "$1" lrs >"$scratch/game.lrs"
  local count
  for ((round = 0; round < rounds; round++)); do
    timed all "$saddle" solve "$scratch/game.csv" --all
    count=$(grep -c '^Equilibrium ' "$scratch/all")
    if timed lrsnash lrsnash "$scratch/game.lrs" &&
      ! grep -q "equilibria found: $count\$" "$scratch/lrsnash"; then
      say "lrsnash does not find $count equilibria"
      exit 1
    fi
  done
  printf '%-20s %10d %7s %8s %8s\n' "$1 x $1" "$count" "$(shown all)" "$(shown lrsnash)" \
    "$(ratio "$(seconds lrsnash)" "$(seconds all)")"
}

# logit PLAYERS STRATEGIES: the seconds for ten games, on which both must reach the same equilibria.
logit() {
  rm -f "$scratch"/runs.*
  local seed
  for seed in {1..10}; do "$make_table" "$seed" "$1" "$2" nfg >"$scratch/$seed.nfg"; done
  # shellcheck disable=SC2016 # for the inner shell
  local each='folder=$1; shift; for seed in {1..10}; do "$@" "$folder/$seed.nfg" || exit; done'
  for ((round = 0; round < rounds; round++)); do
    timed logit bash -c "$each" - "$scratch" "$saddle" solve --concept logit --json
    timed default bash -c "$each" - "$scratch" "$saddle" solve --json
    [[ -z ${GAMBIT_LOGIT:-} ]] || timed gambit bash -c "$each" - "$scratch" "$GAMBIT_LOGIT" -q -e
  done
  local same=-
  [[ -z ${GAMBIT_LOGIT:-} ]] || same=$(paste -d ' ' <(sed 's/^NE,//; s/,/ /g' "$scratch/gambit") \
    <(jq -r '.equilibria[0].strategies | flatten | join(" ")' "$scratch/logit") | awk '{
      for (i = 1; i <= NF / 2; i++) {
        ours = split($(i + NF / 2), parts, "/") == 2 ? parts[1] / parts[2] : parts[1]
        if (($i - ours) ^ 2 > 1e-8) next
      }
      same++ } END { print same + 0 }')
  printf '%-20s %8s %8s %8s %8s %8s\n' "$1 players x $2" "$(shown logit)" "$(shown default)" \
    "$(shown gambit)" "$([[ $same == - ]] || ratio "$(seconds gambit)" "$(seconds logit)")" "$same"
}

# threads KIND ROWS COLUMNS [OPTION...]: seconds on the clock.
threads() {
  rm -f "$scratch"/runs.*
  "$make_table" "${@:1:3}" csv >"$scratch/game.csv"
  for ((round = 0; round < rounds; round++)); do
    for count in 1 2; do timed $count "$saddle" solve "$scratch/game.csv" --threads $count "${@:4}"; done
    for count in 1 2; do grep '^Value\|equilibria' "$scratch/$count" >"$scratch/found.$count"; done
    cmp "$scratch"/found.{1,2}
  done
  printf '%-24s %8s %8s %8s\n' "$*" "$(median 1 wall)" "$(median 2 wall)" \
    "$(ratio "$(median 1 wall)" "$(median 2 wall)")"
}

(($#)) || set -- zero-sum awkward all logit threads small
for part in "$@"; do
  case $part in
    zero-sum)
      zero_sum_heading
      zero_sum random 1000 1000
      zero_sum random 2000 2000
      ;;
    awkward)
      zero_sum_heading
      zero_sum binary 1000 1000
      zero_sum repeated 1000 1000
      zero_sum blotto 45 3
      zero_sum random 20 20000
      zero_sum random 20000 20
      ;;
    all)
      printf '%-20s %10s %7s %8s %8s\n' table equilibria saddle lrsnash lead
      all_equilibria 16
      all_equilibria 18
      ;;
    logit)
      printf '%-20s %8s %8s %8s %8s %8s\n' 'ten tables' logit unasked Gambit lead same
      logit 3 20
      logit 5 5
      ;;
    threads)
      printf '%-24s %8s %8s %8s\n' table one two speed-up
      threads random 2000 2000
      threads pairs 24 24 --all
      threads wide 300 300
      ;;
    small) "$root/build/release/bin/small_tables" ;;
    *)
      say "unknown part '$part'; the parts are zero-sum, awkward, all, logit, threads and small"
      exit 2
      ;;
  esac
done
