#!/usr/bin/env bash
# Builds what a game engine uses, and tests it: on Windows under Wine, on arm64 under QEMU, and here
# with clang. Each must also give the very moves and counts of nodes that the others do.
#
# Usage: tests/platforms.sh [mingw|arm64|clang]...
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=tests/common.sh
source "$root/tests/common.sh"

if ! have apt-get || [[ $(uname -m) != x86_64 ]]; then
  say "Skipped: other platforms, which need Debian's or Ubuntu's cross compilers for x86-64."
  exit 0
fi
need_build_packages
# The public positions would take minutes in an emulator.
unset SADDLE_TEST_DATA
need clang g++ xz-utils
build release saddle_cli
build release saddle_chess
build release test_uci
here=$root/build/release
scratch=$(mktemp -d)
export WINEPREFIX=$root/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
trap '[[ ! -d $WINEPREFIX ]] || wineserver -k || true; rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir engine
cp "$root"/tests/hosts/engine.cpp "$root"/examples/{domineering.cpp,solve.c} engine
cp "$root/tests/hosts/engine.cmake" engine/CMakeLists.txt
cp "$root/examples/connect4.lua" .
quietly "$here/bin/saddle" learn network connect4.lua --games 30 --out connect4.net
signature=$("$here/bin/saddle-chess" bench 5 | grep -oP '^[0-9]+ nodes')

# build_engine PLATFORM PREFIX OPTION...
build_engine() {
  cmake_project engine "$1" -Dsaddle_DIR="$(dirname "$(find "$2" -name saddle-config.cmake)")" "${@:3}"
}

# run_engine COMMAND...
run_engine() {
  "$@" connect4.lua connect4.net | tr -d '\r' >heard
  [[ -f expected ]] || cp heard expected
  diff expected heard
}

# cross PLATFORM
# Builds saddle and the engine, and runs the core's tests.
cross() {
  local folder=$root/build/$1 toolchain=(--toolchain "$root/cmake/toolchains/$1.cmake") cmocka lua
  cmocka=$(debian_source cmocka)
  lua=$(debian_source lua5.4)
  if [[ ! -f $folder/cmocka/lib/libcmocka.a ]]; then
    cmake_project "$cmocka" "$folder/cmocka" "${toolchain[@]}" -DWITH_EXAMPLES=OFF \
      -DWITH_STATIC_LIB=ON -DPICKY_DEVELOPER=OFF -DCMAKE_BUILD_TYPE=Release
    install -D "$folder/cmocka/src/libcmocka-static.a" "$folder/cmocka/lib/libcmocka.a"
    install -D "$cmocka/include/cmocka.h" "$folder/cmocka/include/cmocka.h"
  fi
  cmake_project "$root" "$folder" "${toolchain[@]}" -DSADDLE_CORE_ONLY=ON -DSADDLE_WERROR=ON \
    -DSADDLE_LUA_SOURCE="$lua/src" -DSADDLE_CMOCKA_PREFIX="$folder/cmocka"
  ctest --test-dir "$folder" --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)"
  quietly cmake --install "$folder" --prefix "$scratch/$1-saddle"
  build_engine "$1" "$scratch/$1-saddle" "${toolchain[@]}"
}

test_clang() {
  say "saddle::lua with no FLINT or SQLite, and the kernels under clang++"
  cmake_project "$root" "$root/build/lua-only" -DSADDLE_CORE_ONLY=ON -DSADDLE_WITH_LUA=ON \
    -DSADDLE_WERROR=ON -DSADDLE_BUILD_APPS=OFF -DCMAKE_BUILD_TYPE=Debug -DSADDLE_DISPATCH=OFF
  quietly cmake --install "$root/build/lua-only" --prefix "$scratch/clang-saddle"
  build_engine clang "$scratch/clang-saddle" -DCMAKE_CXX_COMPILER=clang++
  never_prints 'flint|gmp|blas|sqlite|jansson|libz|liblua|libmd' ldd clang/engine_lua{,_static}
  run_engine clang/engine_lua
  run_engine clang/engine_lua_static
}

test_mingw() {
  say "Windows"
  need g++-mingw-w64-x86-64-posix wine wine64
  quietly wineboot --init
  cross mingw
  cp mingw-saddle/bin/*.dll mingw
  x86_64-w64-mingw32-objdump -p mingw-saddle/bin/* | grep 'DLL Name' >needed
  if grep -vi 'kernel32\|msvcrt' needed; then
    say "The libraries and saddle-chess must need only Windows's own DLLs."
    exit 1
  fi
  prints 'libsaddle-core.dll' x86_64-w64-mingw32-objdump -p mingw/solve.exe
  prints 'Play 3, for a score from 18 to 18' wine mingw/solve.exe
  run_engine wine mingw/engine_lua.exe
  run_engine wine mingw/engine_lua_static.exe
  prints "$signature" wine mingw-saddle/bin/saddle-chess.exe bench 5
  printf '#!/bin/sh\nexec wine "%s"\n' "$scratch/mingw-saddle/bin/saddle-chess.exe" >chess
  chmod +x chess
  SADDLE_TEST_ENGINE=$scratch/chess quietly "$here/tests/test_uci"
}

test_arm64() {
  say "arm64"
  need g++-aarch64-linux-gnu qemu-user
  local qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
  cross arm64
  run_engine "${qemu[@]}" arm64/engine_lua
  run_engine "${qemu[@]}" arm64/engine_lua_static
  prints "$signature" "${qemu[@]}" arm64-saddle/bin/saddle-chess bench 5
}

(($#)) || set -- clang mingw arm64
for platform in "$@"; do
  "test_$platform"
done
cat expected
