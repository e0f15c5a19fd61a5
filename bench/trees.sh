#!/usr/bin/env bash
# Times reading and solving large trees in each format, and checks that the answers agree.
# Times are median CPU seconds over ROUNDS rounds (3). The largest file takes 1 GB of temporary space.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"
set_up

value_of() {
  "$saddle" solve "$1" | sed -n 's/^Value.*: //p'
}
export -f value_of
export saddle

printf '%-18s %-6s %10s %10s %10s\n' tree format 'file MB' seconds 'peak MiB'
for tree in random-tree:10,6 random-tree:10,7 random-tree:2,20; do
  for format in tree json efg; do
    file=$scratch/large.$format
    "$saddle" convert "$tree" --out "$file"
    pose <(value_of "$tree")
    for ((round = 0; round < rounds; round++)); do
      # shellcheck disable=SC2016 # the inner shell expands it
      measure read bash -c 'value_of "$1"' bash "$file"
    done
    printf '%-18s %-6s %10d %10.2f %10.0f\n' "$tree" "$format" "$(($(wc -c <"$file") / 1000000))" \
      "$(median read cpu)" "$(median read memory)"
    rm "$file"
  done
done
