#!/usr/bin/env bash
# The search in Chromium against the native program.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
need chromium
set_up
"$root/scripts/web" --build
node "$root/bench/web/compare.mjs" "$rounds"
