#!/usr/bin/env bash
# The Python package against SciPy, against the C call, and against a plain search in Python.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
need python3 python3-dev
need_python_tools
set_up
PYTHONPATH=$root/build/release/python "$root/build/python/bin/python" -B "$root/bench/python/compare.py" \
  "$root/build/release/bin/large_table" "$rounds"
