#!/usr/bin/env bash
# Makes the packages, and uses them outside the checkout as a stranger would.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

need g++ git groff-base qemu-user
"$root/scripts/package" >/dev/null
packages=$root/build/package
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# shellcheck source=tests/common.sh
source "$root/tests/common.sh"

solved='Play 3, for a score from 18 to 18'
mixed='value 7/11'

say "cmake --install, the tarball and the .deb"
quietly cmake --install "$packages" --prefix "$scratch/first"
prefix=$scratch/moved
mv first "$prefix"
mkdir tarball
tar -xzf "$packages"/saddle-*.tar.gz -C tarball --strip-components=1
dpkg-deb --extract "$packages"/saddle_*.deb deb
prints 'libflint.*libsqlite3' dpkg-deb --field "$packages"/saddle_*.deb Depends
if [[ -f deb/usr/bin/saddle-mpi ]]; then
  prints openmpi-bin dpkg-deb --field "$packages"/saddle_*.deb Depends
fi
for installed in "$prefix" tarball deb/usr; do
  prints '"score": 18' "$installed/bin/saddle" solve connect4 --position 4455 --json
  prints 'opera 3/5' "$installed/bin/saddle" solve "$installed/share/saddle/examples/tables/evening-out.md"
  prints '"leaves": 256' "$installed/bin/saddle" count "$installed/share/saddle/examples/breakthrough.c" \
    --depth 2 --json
  if grep -rIlF "$root" "$installed"; then
    say "Those files name the checkout."
    exit 1
  fi
done

say "find_package"
mkdir stranger
cp "$root/tests/hosts/embedding.cmake" stranger/CMakeLists.txt
cp "$prefix"/share/saddle/examples/{solve,table}.c stranger
"$root/tests/snippets.sh" snippets
cp snippets/library-1.cmake stranger/saddle.cmake
cmake_project stranger found -DCMAKE_PREFIX_PATH="$prefix"
prints "$solved" found/my_program
prints "$mixed" found/table_static
prints '^[0-9]+\.[0-9]+\.[0-9]+$' found/version
cmake_project "$prefix/share/saddle/examples" examples -DCMAKE_PREFIX_PATH="$prefix"
prints "$mixed" examples/example_table
prints 'no fault found' "$prefix/bin/saddle" check examples/breakthrough.so --games 3

say "pkg-config"
pc_folder=$(dirname "$(find "$prefix" -name saddle.pc)")
# with_flags NAME PROGRAM [OPTION...]
with_flags() {
  local flags
  read -ra flags < <(PKG_CONFIG_PATH=$pc_folder pkg-config --cflags --libs "${@:3}" "$1")
  quietly cc "stranger/$2.c" -o "$2" "${flags[@]}" -Wl,-rpath,"$pc_folder/.."
}
with_flags saddle-core solve && prints "$solved" ./solve
with_flags saddle table && prints "$mixed" ./table
rm "$pc_folder"/../libsaddle*.so*
with_flags saddle table --static && prints "$mixed" ./table

say "the man page and the completions"
prints '^$' groff -man -ww -z "$prefix/share/man/man1/saddle.1"
prints 'saddle learn payoffs GAME.*--book-depth' groff -man -Tascii -P-cbou "$prefix/share/man/man1/saddle.1"
# shellcheck source=apps/saddle/completion.bash
source "$prefix/share/bash-completion/completions/saddle"
completions() {
  local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY
  _saddle "$1"
  printf '%s\n' "${COMPREPLY[@]}" | sort -u | xargs
}
prints '^eval exercise explain$' completions saddle e
prints '^network payoffs weights$' completions saddle learn ''
prints '^connect4$' completions saddle solve conn
prints '^--depth --distinct$' completions saddle count nim --d
prints '^csv json text$' completions saddle solve nim --format ''
prints '^minimax$' completions saddle explain nim --algorithm = m
prints '^stranger$' completions saddle learn weights nim --out stra
prints '^solve$' completions saddle-mpi s

if [[ $(uname -m) == x86_64 ]]; then
  say "a processor with no more than x86-64-v2"
  old=(qemu-x86_64 -cpu Nehalem)
  for game in 'connect4 --position 44556' connect4:4x4 'connect4:12x6 --position 4455' tictactoe \
    'mnk:9,9,3 --moves e5' kalah:3,3 othello:4 nim:3,4,5 pig:5 'chess --depth 2'; do
    read -ra words <<<"$game"
    here=$("$prefix/bin/saddle" solve "${words[@]}" --json) || (($? == 3))
    there=$("${old[@]}" "$prefix/bin/saddle" solve "${words[@]}" --json) || (($? == 3))
    diff <(echo "${here%%\"seconds*}") <(echo "${there%%\"seconds*}")
  done
  awk 'BEGIN { for (i = 0; i < 3600; i++) printf "%d%s", rand() * 99, i % 60 == 59 ? "\n" : "," }' >large.csv
  prints '"exact": true' "${old[@]}" "$prefix/bin/saddle" solve large.csv --json
  signature=$("$prefix/bin/saddle-chess" bench 5 | grep -oP '^[0-9]+ nodes')
  prints "$signature" "${old[@]}" "$prefix/bin/saddle-chess" bench 5
fi

say "FetchContent, with no other library to be found"
snapshot repository
mkdir nothing
sed "s|/path/to/saddle|file://$scratch/repository|" snippets/library-2.cmake >stranger/saddle.cmake
PKG_CONFIG_LIBDIR=$scratch/nothing cmake_project stranger fetched \
  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_FIND_ROOT_PATH="$scratch/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE}=ONLY
prints "$solved" fetched/my_program
readelf --dynamic fetched/my_program tarball/bin/saddle-chess tarball/lib*/libsaddle-core.so |
  grep NEEDED >needed
if grep -v 'lib[cm]\.so\|libpthread\|ld-linux' needed; then
  say "The core must need none of those."
  exit 1
fi
