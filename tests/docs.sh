#!/usr/bin/env bash
# Runs the commands that the README, the docs and --help show.
#
# Usage: tests/docs.sh BUILD-FOLDER
# In a `console` block, the lines after a command must be among what it prints, with ... for any
# text. Any other command must end well, or if it is a search, stop cleanly at Ctrl-C. Those that
# install or build saddle are left to tests/newcomer.sh and to CI.
set -euo pipefail
shopt -s extglob
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$1" && pwd)
PATH=$build/bin:$PATH
export XDG_CACHE_HOME=$build/cache PKG_CONFIG_PATH=$build
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
# All ranks are on this machine, so Open MPI need not look for networks or wait on its way out.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_odls_base_sigkill_timeout=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ticks_before_ctrl_c=$(getconf CLK_TCK)
[[ -v SADDLE_TEST_LEVEL ]] || ((ticks_before_ctrl_c /= 5))

# The files that the examples take for granted.
cp -r "$root/examples" .
cp "$build/examples/breakthrough.so" game.so
cp game.so my-game.so
cp examples/dots-and-boxes.lua my-game.lua
cp examples/bandit.lua market.lua
cp examples/trees/entry.tree .
cp examples/hidden/kuhn.lua poker.lua
printf ',left,right\nup,1,-1\ndown,-1,1\n' >payoffs.csv
cp examples/table.c my_program.c
printf 'F5 D6 C3\n' >endgames.txt
printf '4455 18\n44455554221 -15\n' >scores.txt
saddle convert entry.tree --out entry.efg
saddle convert examples/trees/bluff.tree --out poker.efg
saddle learn weights my-game.lua --games 5 --out old.json >/dev/null
# The examples that make these may be stopped before they have anything to save.
saddle solve examples/hidden/leduc.lua --out leduc.csv >/dev/null
saddle learn weights othello --games 5 --out othello.json >/dev/null
saddle learn network my-game.lua --games 5 --out my-game.net >/dev/null

failures=0 commands=0
complain() {
  printf '%s: %s\n%s\n\n' "$page" "$1" "$output" >&2
  failures=$((failures + 1))
}

# judge COMMAND STATUS ALLOWED-STATUSES
judge() {
  commands=$((commands + 1))
  [[ " $3 " == *" $2 "* ]] || complain "status $2 from: $1"
}

# run COMMAND [STATUSES]
run() {
  local status=0
  output=$(timeout 120 bash -c "exec $1" 2>&1 </dev/null) || status=$?
  judge "$1" "$status" "${2:-0}"
}

# Ctrl-C comes after so much processor time, and so at the same point however busy the machine is.
run_until_ctrl_c() {
  local status=0 fields deadline=$((SECONDS + 120))
  env --default-signal=INT bash -c "exec $1" >printed 2>&1 </dev/null &
  while read -ra fields 2>/dev/null <"/proc/$!/stat"; do
    if ((fields[13] + fields[14] >= ticks_before_ctrl_c || SECONDS > deadline)); then
      kill -INT $! 2>/dev/null || true
      break
    fi
    sleep 0.01
  done
  wait $! || status=$?
  output=$(<printed)
  judge "$1" "$status" '0 3'
}

run_example() {
  case $1 in
    'saddle '@(best|check|count|learn|match|play|solve)' '*) run_until_ctrl_c "$1" ;;
    *) run "$1" ;;
  esac
}

require_printed() {
  local pattern
  # Every character stands for itself, except the dots.
  pattern=$(sed 's/[][\\*?()]/\\&/g; s/\.\.\./*/g' <<<"$1")
  # shellcheck disable=SC2053 # it is meant as a pattern
  [[ $output == *$pattern* ]] || complain "'$1' is not printed"
}

# The tutorial's blocks of Lua add up to its script.
write_script() {
  printf '%s\n' "$1" >>sticks.parts
  { grep -v '^return game' sticks.parts && echo 'return game'; } >sticks.lua
}

# mpirun ends its ranks by force at Ctrl-C, so they get a time limit instead, and the usual memory.
run_briefly_under_mpi() {
  [[ -x $build/bin/saddle-mpi ]] || return 0
  local line
  line=$(sed -E 's/ +#.*//; s/ --(time|memory) [^ ]+//g' <<<"$1")
  # Most of the time goes on starting the ranks.
  [[ -v SADDLE_TEST_LEVEL ]] || line=${line/ -n +([0-9]) / -n 2 }
  run "$line --time 0.3s" '0 3'
}

follow_page() {
  local line block=
  while IFS= read -r line; do
    case $block:$line in
      *:'```'*) block=${line#'```'} ;;
      sh:'saddle '*) run_example "$line" ;;
      sh:'mpirun '*) run_briefly_under_mpi "$line" ;;
      sh:'cc '*) run "$line" ;;
      sh:'#'* | sh:scripts/* | sh:'sudo '* | sh:'cmake '*) ;;
      sh:*) output='' complain "no test runs: $line" ;;
      console:'$ '*) run "${line#'$ '}" ;;
      console:*) require_printed "$line" ;;
      lua:*) [[ $page != */tutorial.md ]] || write_script "$line" ;;
    esac
  done
}

for page in "$root"/{README,CONTRIBUTING}.md "$root"/docs/*.md; do
  follow_page <"$page"
done
in_the_manual=$commands
for command in '' $(saddle --help | grep -oP '^  \K(?!saddle)[a-z]+' | uniq); do
  page="saddle $command --help"
  while IFS= read -r line; do
    run_example "$line"
  done < <($page | grep -oP '^  \Ksaddle .*')
done

echo "$in_the_manual commands in the manual, $((commands - in_the_manual)) in --help, $failures failures"
((in_the_manual > 0 && commands > in_the_manual && failures == 0))
