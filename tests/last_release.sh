#!/usr/bin/env bash
# Builds the last release from git, and holds today's build to it: its manual's commands, its
# programs and plug-in as they were compiled, and the files that it writes.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

release=d518cc5
if ! git -C "$root" cat-file -e "$release^{commit}" 2>/dev/null; then
  say "Skipped: the release $release is not in this checkout's history."
  exit 0
fi
need_build_packages
need jq
build release all
source=$root/build/$release
old=$source/build/release new=$root/build/release
if [[ ! -d $source ]]; then
  mkdir "$source"
  git -C "$root" archive "$release" | tar -x -C "$source"
fi
say "Building $release"
# shellcheck disable=SC2016 # for the inner shell
bash -c 'source "$1" && need_build_packages' - "$source/scripts/common.sh"
quietly cmake -S "$source" -B "$old" --preset release -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG'
quietly cmake --build "$old" --target saddle_cli saddle_saddle_shared saddle_core_shared examples/all
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

say "Its manual, with its examples and its plug-in"
mkdir -p mixed/bin
ln -s "$old/examples" mixed
# The commands to try come from its own help.
# shellcheck disable=SC2016 # for the script that this writes
printf '#!/bin/bash\n[[ ${*: -1} == --help ]] && exec %q "$@"\nexec %q "$@"\n' \
  "$old/bin/saddle" "$new/bin/saddle" >mixed/bin/saddle
chmod +x mixed/bin/saddle
"$source/tests/docs.sh" mixed

say "Its programs, with today's libraries"
for program in solve table frame_loop; do
  parts=("$source/examples/$program.c" -lm -l"$([[ $program == table ]] && echo saddle || echo saddle-core)")
  [[ $program != frame_loop ]] || parts=("$source/examples/breakthrough.c" "${parts[@]}")
  cc -O1 -o as_built -I "$old/include" -L "$old/lib" "${parts[@]}"
  cc -O1 -o rebuilt -I "$new/include" -L "$new/lib" "${parts[@]}"
  LD_LIBRARY_PATH=$old/lib ./as_built >expected
  for built in as_built rebuilt; do
    LD_LIBRARY_PATH=$new/lib "./$built" >printed
    # The frame loop plays against the clock.
    [[ $program == frame_loop && -s printed ]] || diff expected printed
  done
done

# same FILTER ARGUMENT...: the two programs must agree on that part of the JSON.
same() {
  "$old/bin/saddle" "${@:2}" --json | jq -e "$1" >expected
  "$new/bin/saddle" "${@:2}" --json | jq -e "$1" | diff expected -
}

say "Its plug-in, and the files that it writes"
cp "$old/examples/breakthrough.so" "$source/examples/"*.lua "$root/tests/formats/1.0/rules.lua" .
same .leaves count breakthrough.so --depth 4
for game in "$source"/examples/trees/*.tree; do
  for format in tree json efg; do
    "$old/bin/saddle" convert "$game" --out "game.$format"
    same '.value // .payoffs' solve "game.$format"
  done
done
for game in "$source"/examples/tables/*; do
  for format in csv json nfg md; do
    "$old/bin/saddle" convert "$game" --out "game.$format"
    same '[.labels, .equilibria]' solve "game.$format"
  done
done
for game in othello kalah connect4 dots-and-boxes.lua breakthrough.so; do
  quietly "$old/bin/saddle" learn weights "$game" --games 20 --out weights.json
  move=$("$old/bin/saddle" best "$game" --depth 1 --json | jq -r .best_move)
  same .score eval "$game" --moves "$move" --weights weights.json
done
for game in connect4:5x4 kalah:4,2 othello:4 mnk:4,3,3 rules.lua; do
  rm -f proofs.db*
  quietly "$old/bin/saddle" solve "$game" --store proofs.db --book-depth 2
  same 'select(.nodes == 0) | .value' solve "$game" --store proofs.db
done
say "All that $release promised holds."
