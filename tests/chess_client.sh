#!/usr/bin/env bash
# Runs chess_client.py on the programs in a folder, or reports a skip without python-chess.
here=$(dirname "$0")
for python in "$here/../build/python/bin/python" python3; do
  if "$python" -c 'import chess' 2>/dev/null; then
    SADDLE_PROGRAMS=$1 exec "$python" -B "$here/chess_client.py"
  fi
done
echo "python-chess is not installed; scripts/test installs it."
exit 77
