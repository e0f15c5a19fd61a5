#!/usr/bin/env bash
# Builds everything with gcc 14 and FLINT 3 from conda-forge, and runs the tests of exact
# arithmetic. The other libraries are the system's.
# Without micromamba, it reports a skip.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

if ! have micromamba || [[ $(uname -sm) != 'Linux x86_64' ]]; then
  say "Skipped: gcc 14 and FLINT 3, which need micromamba on x86-64 Linux."
  exit 0
fi
need_build_packages
tools=$root/build/newer-tools
folder=$root/build/newer
compiler=$tools/bin/x86_64-conda-linux-gnu-gcc
if [[ ! -x $compiler ]]; then
  say "Installing gcc 14 and FLINT 3 in build/newer-tools"
  quietly micromamba create -y -p "$tools" -c conda-forge gcc_impl_linux-64=14 'libflint>=3,<4'
fi

say "gcc 14 and FLINT 3"
system=$(cc -print-multiarch)
paths="--sysroot=/ -B/usr/lib/$system -isystem /usr/include/$system"
# Optimised, since some warnings come only then; as Debug, for the assertions.
quietly cmake -S "$root" -B "$folder" --preset debug -DSADDLE_WERROR=ON \
  -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$paths" -DCMAKE_C_FLAGS_DEBUG=-O2 \
  -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,/usr/lib/$system" \
  -DCMAKE_LIBRARY_ARCHITECTURE="$system" -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON \
  -DFLINT_INCLUDE_DIR="$tools/include" -DFLINT_LIBRARY="$tools/lib/libflint.so" \
  -DGMP_LIBRARY="$tools/lib/libgmp.so"
quietly cmake --build "$folder"
ctest --test-dir "$folder" --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)" \
  --label-regex 'matrix|tree|formats|render|course|hidden|library' "$@"
