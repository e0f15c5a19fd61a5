#!/usr/bin/env bash
# Runs pytest on the Python package in a build folder, or reports a skip without pytest.
#
# Usage: tests/python.sh BUILD-FOLDER [PYTEST-OPTION...]
build=$(cd "$1" && pwd) || exit 1
here=$(dirname "$0")
python=$here/../build/python/bin/python
if ! "$python" -c 'import pytest' 2>/dev/null; then
  echo "pytest is not installed; scripts/test installs it."
  exit 77
fi
sanitizer=$(ldd "$build/python/saddle/_native.abi3.so" | grep -oP '=> \K\S*libasan\S*')
if [[ $sanitizer ]]; then
  # Python itself frees little as it ends.
  export LD_PRELOAD=$sanitizer ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc
  set -- "$@" --ignore=tests/python/test_{manual,notebook}.py
fi
cd "$here/.." || exit 1
PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$build/python SADDLE_PROGRAM=$build/bin/saddle \
  exec build/python/bin/python -m pytest --quiet "${@:2}"
