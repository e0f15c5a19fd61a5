#!/usr/bin/env bash
# Times games in Lua and in C, and tests the opponent against the clock. Every answer is checked.
# Times are medians over ROUNDS rounds (3).
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

easy=$(data connect4/Test_L2_R1)
opening=$(data connect4/Test_L1_R2)
set_up

# field KEY: that key's value in each line of JSON.
field() {
  sed -E "s/.*\"$1\": \"?([^,\"}]*).*/\1/;t;s/.*/none/"
}

pose "$easy" 50
"$saddle" solve connect4 --batch "$scratch/questions" --json | field plies >"$scratch/answers"
solve_in_lua="\"\$0\" solve \"\$1\" --batch - --json | field plies"
export -f field
for ((round = 0; round < rounds; round++)); do
  measure lua bash -c "$solve_in_lua" "$saddle" "$root/examples/connect4.lua"
done
printf 'connect4.lua, 50 lines of %s with distances: %.2f s\n' "$(basename "$easy")" "$(median lua wall)"

cc -O3 -march=native -shared -fPIC -I "$root/build/release/include" "$root/examples/breakthrough.c" \
  -o "$scratch/plug-in.so"
for ((round = 0; round < rounds; round++)); do
  for form in built-in "$scratch/plug-in.so" run-time; do
    "$root/build/release/bin/c_game" "$form" >>"$scratch/runs.$(basename "$form" .so)"
  done
done
if (($(cut -d ' ' -f 4 "$scratch"/runs.*-* | sort -u | wc -l) != 1)); then
  say "The three forms of Breakthrough gave different results."
  exit 1
fi
printf '\n%-24s %8s %8s %8s\n' 'Breakthrough, seconds' count best solve
for form in built-in plug-in run-time; do
  # The three columns of these runs are those that `median` knows by other names.
  printf '%-24s %8.2f %8.2f %8.2f\n' "$form" "$(median "$form" cpu)" "$(median "$form" wall)" \
    "$(median "$form" memory)"
done

# A move keeps the outcome if the opponent's, after it, is the opposite.
pose "$opening"
"$saddle" best connect4 --batch "$scratch/questions" --time 100ms >"$scratch/moves"
awk '{ print $1 $2 }' "$scratch/moves" | "$saddle" solve connect4 --batch - --outcome |
  paste -d ' ' "$scratch/answers" - |
  awk -v name="$(basename "$opening")" '
    { kept = $4 == ($2 > 0 ? "loss" : $2 < 0 ? "win" : "draw"); all += kept }
    $2 >= 0 { open++; saved += kept }
    END { printf "\n%s at 100 ms: %d of %d outcomes kept; %d of the %d that are not lost\n",
                 name, all, NR, saved, open }'

printf '\n%-24s %12s %12s\n' 'ms past a 20 ms limit' median 'most of 100'
for game in connect4 othello mnk:19,19,5 pig "$root/examples/connect4.lua"; do
  moves=
  [[ $game != pig ]] || moves='roll 4'
  for ((run = 0; run < 100; run++)); do
    "$saddle" best "$game" --moves "$moves" --time 20ms --seed "$run" --json
  done | field seconds | sort -g |
    awk -v game="$(basename "$game")" \
      '{ late[NR] = 1000 * $1 - 20 } END { printf "%-24s %12.2f %12.2f\n", game, late[50], late[NR] }'
done

printf '\n%-24s %10s %10s %9s\n' 'seconds to a depth' '1 thread' '2 threads' speed-up
for job in connect4:18 othello:15 kalah:6,6:16; do
  for threads in 1 2; do
    for seed in {1..8}; do
      "$saddle" best "${job%:*}" --depth "${job##*:}" --threads "$threads" --seed "$seed" --json
    done | field seconds | awk '{ sum += $1 } END { print sum / NR }' >"$scratch/threads.$threads"
  done
  printf '%-24s %10.2f %10.2f %9s\n' "${job%:*}, ${job##*:}" "$(<"$scratch/threads.1")" \
    "$(<"$scratch/threads.2")" "$(ratio "$(<"$scratch/threads.1")" "$(<"$scratch/threads.2")")"
done
