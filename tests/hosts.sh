#!/usr/bin/env bash
# The library inside other programs: beside another Lua, and with plug-ins that are rebuilt.
#
# Usage: tests/hosts.sh BUILD-FOLDER COMPILER FLAGS STATIC-LINK-ARGUMENT...
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$1
export XDG_CACHE_HOME=$build/cache
read -ra flags <<<"$3"
cc=("$2" "${flags[@]}" -I"$build/include")
static=("${@:4}" -lm -ldl -pthread)
shared=(-L"$build/lib" -lsaddle "-Wl,-rpath,$build/lib,--allow-shlib-undefined")
hosts=$root/tests/hosts
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# shellcheck source=tests/common.sh
source "$root/tests/common.sh"

"${cc[@]}" "$hosts/reload.c" "${shared[@]}" -o reload
plugin="${cc[*]@Q} -shared -fPIC ${hosts@Q}/plugin.c"
# The linker makes a new file, mv replaces it, and cp writes over it.
prints '^1;2;3;4;4;$' ./reload game.so "$plugin -DPRIZE=1 -o game.so" \
  "$plugin -DPRIZE=2 -o game.so" "$plugin -DPRIZE=3 -o new.so && mv new.so game.so" \
  "$plugin -DPRIZE=4 -o new.so && cp new.so game.so" true
# One that finds a library beside itself.
"${cc[@]}" -shared -fPIC -x c - -o libprize.so <<<'int prize_elsewhere(void) { return 5; }'
beside="-L. -lprize '-Wl,-rpath,\$ORIGIN' -o game.so"
prints '^5;6;$' ./reload game.so "$plugin '-DPRIZE=prize_elsewhere()' $beside" \
  "$plugin '-DPRIZE=prize_elsewhere()+1' $beside"
prints 'plug-in: libprize.so: cannot open' ./reload game.so 'rm libprize.so'
prints 'cut short' ./reload game.so 'head -c 5000 new.so >game.so'
prints 'plug-in: game.so: file too short' ./reload game.so 'echo text >game.so'

if [[ ! -f $build/private/lua/copy.o ]]; then
  echo "Skipped: the hosts with another Lua. This build has no copy of its own."
  exit 77
fi
game=$root/examples/coin-row.lua
"${cc[@]}" -rdynamic "$hosts/namesakes.c" "${shared[@]}" -o namesakes
prints '^Coin' ./namesakes "$game" "$root/examples/othello-discs.json"
"${cc[@]}" "$hosts/namesakes.c" "${static[@]}" -o namesakes
prints '^Coin' ./namesakes "$game" "$root/examples/othello-discs.json"

if ! command -v luajit >/dev/null; then
  echo "Skipped: LuaJIT as a host. It is not installed."
  exit 77
fi
prints '^Coin.* in Lua 5.1$' luajit "$hosts/luajit.lua" "$build/lib/libsaddle.so" "$game"
# An engine's own module, with saddle linked into it.
"${cc[@]}" -shared -Wl,-u,saddle_open "${static[@]}" -o module.so
prints '^Coin.* in Lua 5.1$' luajit "$hosts/luajit.lua" ./module.so "$game"
