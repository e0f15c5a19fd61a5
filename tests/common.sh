# shellcheck shell=bash disable=SC2154 # scripts/common.sh sets root
# Shared by the tests that are shell scripts.

# prints PATTERN COMMAND...
# Ends the test unless the command succeeds, and what it prints matches the pattern.
prints() {
  local output
  output=$("${@:2}" 2>&1) && [[ $output =~ $1 ]] && return 0
  printf '%s\n' "'${*:2}' should print /$1/, but it gave:" "$output" >&2
  exit 1
}

# never_prints PATTERN COMMAND...
# Ends the test unless the command succeeds, and no line that it prints matches the pattern.
never_prints() {
  local output
  output=$("${@:2}") && ! grep -E "$1" <<<"$output" >&2 && return 0
  printf '%s\n' "'${*:2}' should succeed, and print nothing like /$1/." >&2
  exit 1
}

# cmake_project SOURCE FOLDER OPTION...
cmake_project() {
  quietly cmake -S "$1" -B "$2" -G Ninja "${@:3}"
  quietly cmake --build "$2"
}

# snapshot FOLDER: makes a git repository of the checkout as it stands, with the branch main.
snapshot() {
  mkdir "$1"
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -cT - | tar -xC "$1"
  git -C "$1" init --quiet --initial-branch main
  git -C "$1" add .
  git -C "$1" -c user.name=test -c user.email=test@example.invalid commit --quiet -m Snapshot
}
