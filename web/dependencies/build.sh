#!/usr/bin/env bash
# Builds the libraries that saddle needs for WebAssembly, from their source packages, into the folder
# given. CFLAGS has the target's flags.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
prefix=$1
need gcc libc6-dev make m4 cmake ninja-build bzip2 xz-utils
work=$prefix/work
mkdir -p "$work/gmp" "$prefix/include" "$prefix/licences"
export CFLAGS="$CFLAGS -w"

# by_cmake SOURCE TARGET OPTION...
by_cmake() {
  local folder=$work/${1##*/}
  quietly emcmake cmake -S "$1" -B "$folder" -G Ninja -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "${@:3}"
  quietly cmake --build "$folder" --target "$2"
}

gmp=$(debian_source gmp)
flint=$(debian_source flint)
csv=$(debian_source libcsv)
jansson=$(debian_source jansson)
zlib=$(debian_source zlib)
mpfr=$(debian_source mpfr4)
lua=$(debian_source lua5.4)

say "Building GMP, FLINT, Jansson, libcsv and zlib for WebAssembly, which takes a few minutes"
by_cmake "$jansson" install -DJANSSON_BUILD_DOCS=OFF -DJANSSON_WITHOUT_TESTS=ON -DJANSSON_EXAMPLES=OFF &
(
  cd "$work/gmp"
  # Debian leaves out the manual, which the build asks for.
  mkdir -p "$gmp/doc"
  touch "$gmp/doc/Makefile.in"
  quietly emconfigure "$gmp/configure" --host=none --disable-assembly --disable-shared \
    --prefix="$prefix" CC_FOR_BUILD=cc CPP_FOR_BUILD='cc -E'
  quietly make -j "$(getconf _NPROCESSORS_ONLN)" SUBDIRS='mpn mpz mpq mpf printf rand scanf' install
)
wait $!
cp "$mpfr/src/mpfr.h" "$prefix/include"
by_cmake "$root/web/dependencies" install -DFLINT="$flint" -DCSV="$csv" -DZLIB="$zlib"

cp "$gmp/COPYING.LESSERv3" "$prefix/licences/GMP"
cp "$gmp/COPYINGv3" "$prefix/licences/GMP-GPL"
cp "$flint/LICENSE" "$prefix/licences/FLINT"
cp "$csv/COPYING.LESSER" "$prefix/licences/libcsv"
cp "$jansson/LICENSE" "$prefix/licences/Jansson"
sed -n '1,/^\*\//p' "$zlib/zlib.h" >"$prefix/licences/zlib"
sed -n '/Copyright (C) 1994.*Lua.org/,$p' "$lua/src/lua.h" | tail -25 >"$prefix/licences/Lua"
rm -rf "$work"
