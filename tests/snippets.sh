#!/usr/bin/env bash
# Saves each block of code in the manual as a file: the second of C in c-games.md is c-games-2.c.
#
# Usage: tests/snippets.sh FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
rm -rf "$1"
mkdir -p "$1"
cd "$1"
awk 'FNR == 1 { page = FILENAME; gsub(/.*\/|\.md$/, "", page) }
  /^```/ { kind = substr($0, 4); file = kind ? page "-" ++count[page, kind] "." kind : ""; next }
  file { print >file }' "$root"/README.md "$root"/docs/*.md
