#!/usr/bin/env bash
# Installs the Python package from the wheel and from its source, and uses it outside the checkout.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=tests/common.sh
source "$root/tests/common.sh"

need git
# Nothing here is optimised, to be quick. tests/newcomer.sh takes the wheel as it is shipped.
export SKBUILD_CMAKE_BUILD_TYPE=Debug CMAKE_ARGS=-DSADDLE_DISPATCH=OFF
trap 'rm -rf "$root/build/wheel" "${scratch:-}"' EXIT
"$root/scripts/wheel" >/dev/null
scratch=$(mktemp -d)
cd "$scratch"
unset PYTHONPATH
cp "$root/examples/connect4.lua" .

# A large table takes FLINT, and a store SQLite.
cat >use.py <<'END'
import pathlib, random, saddle
table = [[random.randint(0, 99) for _ in range(60)] for _ in range(60)]
assert saddle.solve(table).exact
assert saddle.solve("tictactoe", store="proofs.db").outcome == "draw"
assert saddle.solve(saddle.Lua(open("connect4.lua").read()), moves="4 4 5 5").plies == 3
class Sticks(saddle.Game):
    def start(self): return 7, 0
    def turn(self, state): return state[1] if state[0] else None
    def moves(self, state): return range(1, min(3, state[0]) + 1)
    def play(self, state, take): return state[0] - take, 1 - state[1]
    def winner(self, state): return 1 - state[1]
assert saddle.solve(Sticks).best_move == "3"
assert pathlib.Path(saddle.__file__).with_name("py.typed").exists()
print("all is well")
print(*{line.split()[-1] for line in open("/proc/self/maps") if ".so" in line}, sep="\n")
END

# use ENVIRONMENT
use() {
  prints 'all is well' "$1/bin/python" use.py
  prints '7/11' "$1/bin/saddle" solve 'matrix:[[2,-1],[-3,5]]'
}

say "the wheel, on a Python that did not build it, where the system's libraries cannot be loaded"
need python3 python3-venv
quietly python3 -m venv clean
quietly clean/bin/pip install --no-index "$root"/build/wheel/*.whl
mkdir broken
for library in /usr/lib/*/lib{flint,gmp,mpfr,ntl,lua,openblas,blas,lapack,gfortran,sqlite,csv,jansson,popt,edit}*.so*; do
  touch "broken/${library##*/}"
done
LD_LIBRARY_PATH=$scratch/broken use clean
if clean/bin/python use.py | grep -E 'flint|gmp|lua|blas|lapack|sqlite' | grep -v "^$scratch/clean/"; then
  say "The wheel must use its own copies of those."
  exit 1
fi
# Clp brings a BLAS, which must not disturb NumPy's.
PYTHONPATH=$(echo "$scratch"/clean/lib/*/site-packages) prints '^2.0$' "$root/build/python/bin/python" -c \
  'import saddle, numpy; print(numpy.linalg.solve(numpy.eye(200), numpy.full(200, 2.0))[0])'
prints 'liblua5.4-dev' ls clean/lib/*/site-packages/saddle-*.dist-info/licenses
for library in clean/lib/*/site-packages/saddle.libs/*; do
  prints '/libraries$' grep -lxF "${library##*/}" clean/lib/*/site-packages/saddle-*.dist-info/licenses/*/libraries
done

# The wheel was built from the source distribution, so this is the only way left. It is built
# by the tools at hand, with no network.
say "pip install from a git URL"
snapshot repository
quietly "$root/build/python/bin/python" -m venv --without-pip from-source
PYTHONPATH=$(echo "$root"/build/python/lib/python3.??/site-packages) quietly from-source/bin/python \
  -m pip install --no-index --no-build-isolation "git+file://$scratch/repository"
use from-source
