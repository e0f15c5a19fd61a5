# shellcheck shell=bash
# prints PATTERN COMMAND...
# Ends the test unless the command succeeds, and what it prints matches the pattern.
prints() {
  local output
  output=$("${@:2}" 2>&1) && [[ $output =~ $1 ]] && return 0
  printf '%s\n' "'${*:2}' should print /$1/, but it gave:" "$output" >&2
  exit 1
}
