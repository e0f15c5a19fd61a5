# shellcheck shell=bash disable=SC2034 # its variables are for the scripts that source it
# Timing and checking, shared by the benchmarks.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"
export LC_ALL=C

saddle=$root/build/release/bin/saddle
rounds=${ROUNDS:-3}

set_up() {
  need_build_packages
  need time
  build release all
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# data NAME: the path of a file of public test positions.
data() {
  local path=${SADDLE_TEST_DATA:-}/$1
  if [[ ! -f $path ]]; then
    say "Cannot find $1: set SADDLE_TEST_DATA to the folder of public test positions."
    exit 2
  fi
  printf '%s\n' "$path"
}

# pose FILE [LINES]: takes `position score` lines, or those of Othello's .obf, as the questions and
# answers for `measure`.
pose() {
  sed -E 's/\r$//; s/; [^:]*:\+?([-0-9]+).*/ \1/' "$1" |
    awk -v most="${2:-0}" 'NF && (!most || ++taken <= most)' >"$scratch/answers"
  if [[ ! -s $scratch/answers ]]; then
    say "There are no answers to check in $1."
    exit 1
  fi
  sed 's/ [^ ]*$//' "$scratch/answers" >"$scratch/questions"
  rm -f "$scratch"/runs.*
}

# measure LABEL COMMAND...: runs it on the questions, and fails unless it prints the answers.
measure() {
  local label=$1
  shift
  if ! "$(type -P time)" -f '%U %S %e %M' -o "$scratch/time" "$@" \
    <"$scratch/questions" >"$scratch/output" 2>"$scratch/errors"; then
    say "$* failed:"
    tail -n 5 "$scratch/errors" >&2
    exit 1
  fi
  if ! diff "$scratch/answers" "$scratch/output" >"$scratch/differences"; then
    say "$* gave wrong answers:"
    head -n 8 "$scratch/differences" >&2
    exit 1
  fi
  awk '{ print $1 + $2, $3, $4 / 1024 }' "$scratch/time" >>"$scratch/runs.$label"
}

# median LABEL cpu|wall|memory: over that label's runs, in seconds or MiB.
median() {
  local -A column=([cpu]=1 [wall]=2 [memory]=3)
  cut -d ' ' -f "${column[$2]}" "$scratch/runs.$1" | sort -g |
    awk '{ value[NR] = $1 } END { print (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2 }'
}

ratio() {
  awk -v over="$1" -v under="$2" 'BEGIN { if (under > 0) printf "%.2f", over / under; else print "-" }'
}

# Of what `saddle match` prints, the score and the Elo, on one line.
standing() {
  sed -nE 's/.*: ([0-9.]+%).*/\1/p; s/^(Elo[^(]*).*/\1/p' | paste -s -d ' '
}
