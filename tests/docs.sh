#!/usr/bin/env bash
# Runs the commands that the README, the docs and --help show.
#
# Usage: tests/docs.sh BUILD-FOLDER
# In a `console` block, the lines after a command must be among what it prints, with ... for any
# text. Any other command must end well, or stop cleanly at Ctrl-C after a second. Those that install
# or build saddle are left to tests/newcomer.sh and to CI.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$(cd "$1" && pwd)
PATH=$build/bin:$PATH
export XDG_CACHE_HOME=$build/cache PKG_CONFIG_PATH=$build
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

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
# On a busy machine, the example that learns this is stopped before it has anything to save.
saddle learn weights othello --games 5 --out othello.json >/dev/null
saddle learn network my-game.lua --games 5 --out my-game.net >/dev/null

failures=0 commands=0
complain() {
  printf '%s: %s\n%s\n\n' "$page" "$1" "$output" >&2
  failures=$((failures + 1))
}

# run COMMAND SECONDS STATUSES
run() {
  local status=0
  commands=$((commands + 1))
  output=$(timeout --preserve-status --signal=INT "$2" bash -c "exec $1" 2>&1 </dev/null) || status=$?
  [[ $3 == *$status* ]] || complain "status $status from: $1"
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
  run "$(sed -E 's/ +#.*//; s/ --(time|memory) [^ ]+//g' <<<"$1") --time 0.3s" 120 '0 3'
}

follow_page() {
  local line block=
  while IFS= read -r line; do
    case $block:$line in
      *:'```'*) block=${line#'```'} ;;
      sh:'saddle '*) run "$line" 1 '0 3' ;;
      sh:'mpirun '*) run_briefly_under_mpi "$line" ;;
      sh:'cc '*) run "$line" 60 0 ;;
      sh:'#'* | sh:scripts/* | sh:'sudo '* | sh:'cmake '*) ;;
      sh:*) output='' complain "no test runs: $line" ;;
      console:'$ '*) run "${line#'$ '}" 60 0 ;;
      console:*) require_printed "$line" ;;
      lua:*) [[ $page != */tutorial.md ]] || write_script "$line" ;;
    esac
  done
}

for page in "$root"/{README,CONTRIBUTING}.md "$root"/docs/*.md; do
  follow_page <"$page"
done
for command in '' $(saddle --help | grep -oP '^  \K(?!saddle)[a-z]+' | uniq); do
  page="saddle $command --help"
  while IFS= read -r line; do
    run "$line" 1 '0 3'
  done < <($page | grep -oP '^  \Ksaddle .*')
done

echo "$commands commands, $failures failures"
((commands > 0 && failures == 0))
