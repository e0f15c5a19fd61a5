#!/usr/bin/env bash
# Builds the web page and the npm package, and tests them in Node and in Chromium.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

need_build_packages
need chromium fonts-dejavu-core
build release saddle_cli
"$root/scripts/web" --build
node --test "$root"/web/tests/*.test.mjs
