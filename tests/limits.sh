#!/usr/bin/env bash
# Passes the limits of docs/limits.md under a cap on memory, and expects a refusal that names each.
#
# Usage: tests/limits.sh SADDLE
# Those that take seconds to reach are tried only by `scripts/test --full`.
set -u
saddle=$1
XDG_CACHE_HOME=$(cd "$(dirname "$saddle")/.." && pwd)/cache
export XDG_CACHE_HOME
failures=0
megabytes=500

# refuses MESSAGE ARGUMENT...: with this function's own standard input.
refuses() {
  local said status=0
  said=$(ulimit -v $((megabytes * 1024)) && "$saddle" "${@:2}" 2>&1 >/dev/null) || status=$?
  [[ $status == 2 && $said == *"$1"* ]] && return
  echo "FAILED with status $status: ${*:2:4}: ${said:0:300}"
  failures=$((failures + 1))
}

# repeated COUNT TEXT
repeated() {
  yes "$2" | head -n "$1" | tr -d '\n'
}

endless() {
  yes "$1" | tr -d '\n'
}

grid() {
  yes "$(repeated "$2" '1 ')" | head -n "$1"
}

# A script for one move, with these members in place of its own.
script() {
  echo "return { start = {}, turn = function(s) return not s.over and 1 or nil end,
    moves = function() return { 1 } end, play = function(s) s.over = true end,
    margin = function() return 0 end, $1 }"
}

# The second player does not see the first's choice, in each of so many games that chance picks.
hidden_games() {
  echo 'chance'
  for ((game = 0; game < $1; game++)); do
    echo "  max(min <$game> [1, 2], min <$game> [3, 0])"
  done
}

tree=(solve - --as tree) table=(solve - --as matrix) lua=(solve - --as lua)

refuses 'a million bytes' "${tree[@]}" < <(endless a)
refuses 'a million bytes' "${table[@]}" < <(echo -n '[[' && endless 1)
refuses 'exponent' solve 'tree:[1e1001,2]'
refuses '256 players' "${tree[@]}" < <(echo "players: $(seq -s , -f p%g 257)" && echo '[1,2]')
refuses '4096 moves' explain - --as tree < <(repeated 4097 '[' && echo 1 && repeated 4097 ']')
refuses '300 leaves' explain random-tree:301,1 --format svg
refuses 'two million nodes' explain connect4
refuses '20 million leaves' solve random-tree:100,4
refuses '64 levels' solve random-tree:1,65
refuses '100,000 strategies' convert - --as tree --format nfg < <(hidden_games 17)

refuses '50 million' solve - < <(echo 'NFG 1 R "" { "A" "B" } { 5001 5000 }')
refuses 'a million strategies' "${table[@]}" < <(grid 1000001 1)
refuses '32 players' solve - < <(echo "NFG 1 R \"\" { $(repeated 33 '"" ') } { $(repeated 33 '1 ') }")
refuses 'nested past' "${table[@]}" < <(endless '[')
refuses '30 rows' explain - --as matrix < <(grid 31 2)
refuses 'a million cells' learn payoffs - --as matrix < <(grid 1001 1000)
refuses 'ten million cells' "${lua[@]}" <<<'return { actions = { from = 0, to = 1, steps = 4000 }, payoffs = math.max }'
refuses 'correlated' "${table[@]}" --concept correlated < <(yes "$(repeated 70 '(1,2) ')" | head -n 70)
refuses '3,000 strategies' "${table[@]}" --concept logit < <(grid 3001 2)
refuses 'one information set twice' "${tree[@]}" < <(echo 'players: A' && echo chance &&
  for ((set = 0; set < 20; set++)); do echo "  @1 <$set> [0, @1 <$set> [4, 1]]"; done)

refuses '20,000 exercises' exercise mixed --students 20000 --count 2
refuses '20,000 students' exercise mixed --students /dev/stdin < <(seq -f 'name %g' 20001)
refuses '256 leaves' exercise minimax --size 2,9
refuses '64 MiB' mark 'tree:[1,2]' --answer - < <(yes 'value: 2')
refuses 'too many rows' mark 'tree:[1,2]' --answer - < <(echo name,value; yes a,2 | head -n 2100000)
refuses '100,000 nodes' mark random-tree:10,5 --answer 'value: 1'
refuses 'limit of 500' explain random-tree:2,8 --algorithm minimax --format beamer
refuses '16 MiB' solve "$(dirname "$0")/../examples/hidden/kuhn.lua" --strategy /dev/stdin < <(yes)
refuses 'MiB' eval nim --weights /dev/stdin < <(printf 'saddle network\n\0' && endless 1)

refuses '64 numbers' solve "nim:$(repeated 64 1,)1"
refuses '1000000 sticks' solve nim:1000000,1
refuses '1 to 19' solve mnk:20,3,3
refuses '1 to 15' solve connect4:16x4
refuses 'at most 7 high' solve connect4:15x8
refuses '1 to 9 holes' solve kalah:10,1
refuses 'from 1 to 21' solve kalah:6,22
refuses '4, 6 or 8' solve othello:10
refuses '1 to 1000' solve pig:1001

refuses '1 to 8' "${lua[@]}" < <(script 'players = 9')
refuses '1048576' "${lua[@]}" < <(script 'max_moves = 1048577')
refuses '4194303' "${lua[@]}" < <(script 'margin = function() return 4194304 end')
refuses '64 MiB' "${lua[@]}" < <(yes -- --)
refuses '256 MiB' "${lua[@]}" <<<'local all = {} for i = 1, 1e9 do all[i] = ("x"):rep(1e6 + i) end'
refuses '120000' "${lua[@]}" < <(script 'start = { ("x"):rep(130000):byte(1, -1) }')
refuses '1,000 deep' "${lua[@]}" < <(script 'start = function() local s = {} for _ = 1, 1001 do s = {s} end return s end')
refuses 'too long' "${lua[@]}" < <(script 'start = { n = 0 }, view = function() end, margin = function() return 0 end,
  turn = function(s) return s.n < 5000 and 1 or nil end, play = function(s) s.n = s.n + 1 end')
refuses 'pattern' "${lua[@]}" <<<'("a"):rep(1e5):find(".-.-.-b")'

refuses 'repeats positions' count pig:100
refuses '4096' count pig:100 --depth 4097
refuses '1 to 1000' best nim --depth 1001
refuses 'too many to judge' solve nim:10001 --all-moves
refuses '1 to 256' solve nim --threads 257
refuses '65,536 bytes' solve nim --batch - < <(repeated 70000 1)
refuses '65,536 bytes' solve nim --batch - < <(endless 1)
refuses '65,536 bytes' learn weights nim --data /dev/zero --out /dev/null
refuses '8 MiB' eval nim --weights /dev/stdin < <(echo -n '{"a": [' && endless '1,')

if [[ ${SADDLE_TEST_LEVEL:-} == full ]]; then
  megabytes=8000
  refuses 'seconds' "${lua[@]}" <<<'while true do end'
  refuses '100 million' "${tree[@]}" < <(echo -n '[' && endless '1,')
  refuses '50 million' "${table[@]}" < <(grid 5001 5001)
  refuses '2 GB' "${table[@]}" < <(yes '')
  scratch=$(mktemp -d)
  refuses '10 million' solve connect4 --store "$scratch/book" --book-depth 20
  rm -r "$scratch"
fi
((failures == 0))
