#!/usr/bin/env bash
# Builds the command line by clang, with no Lua, SQLite, Clp or MPI. What needs one must say so, and the
# rest must give the same answers.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=tests/common.sh
source "$root/tests/common.sh"

need clang
say "Without Lua, SQLite, Clp and MPI"
folder=$root/build/minimal
CC=clang quietly cmake -S "$root" -B "$folder" --preset debug -DCMAKE_C_FLAGS_DEBUG=-O0 -DSADDLE_WERROR=ON \
  -DSADDLE_BUILD_TESTS=OFF -DSADDLE_WITH_{LUA,SQLITE,SPARSE,MPI}=OFF
quietly cmake --build "$folder" --target saddle_cli saddle_saddle_shared
saddle=$folder/bin/saddle

# Succeeds if the command ends with the status for bad input.
refused() {
  "$@" && return 1
  (($? == 2))
}

never_prints 'lib(lua|sqlite|(open)?blas|lapack|Clp|klu|mpi)' ldd "$saddle" "$folder/lib/libsaddle.so"
never_prints ' (saddle_|lua|sqlite|dgemm)' nm -uD "$folder/lib/libsaddle.so"
prints 'coin-row.lua is a Lua script, but .* without Lua' \
  refused "$saddle" solve "$root/examples/coin-row.lua"
prints 'stores need SQLite' refused "$saddle" solve tictactoe --store "$folder/proofs.db"
prints 'draw' "$saddle" solve tictactoe

# Large enough for the floating-point methods. A diagonal table's value is 1 / sum(1 / d), and these
# sum to 1 - 1/21.
table=$(for ((i = 1; i <= 20; i++)); do
  for ((j = 1; j <= 20; j++)); do printf '%d ' $((i == j ? i * (i + 1) : 0)); done
  echo
done)
prints '21/20' "$saddle" solve "matrix:$table"
