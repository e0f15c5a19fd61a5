#!/usr/bin/env bash
# Starts with saddle in each of the ways that the manual gives, each on a new Debian 12 that has
# only sudo, as an ordinary user. It needs root, for debootstrap and chroot.
#
# Usage: tests/newcomer.sh [run|test|deb|tarball|source|windows|cmake|pip|wheel|npm]...
# shellcheck disable=SC2016 # the new system's shell expands them
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=tests/common.sh
source "$root/tests/common.sh"

need debootstrap git
folder=$root/build/newcomer
system=$folder/system
home=$system/home/newcomer
if [[ ! -d $folder/base/home/newcomer ]]; then
  say "Installing Debian in build/newcomer"
  rm -rf "$folder"
  quietly debootstrap --variant=minbase --include=sudo bookworm "$folder/base"
  echo 'newcomer ALL=(ALL) NOPASSWD: ALL' >"$folder/base/etc/sudoers.d/newcomer"
  echo force-unsafe-io >"$folder/base/etc/dpkg/dpkg.cfg.d/quick"
  cp /etc/hosts "$folder/base/etc"
  chroot "$folder/base" useradd --create-home newcomer
fi

snippets=$folder/snippets
"$root/tests/snippets.sh" "$snippets"

# inside COMMANDS: its mounts and processes end with it.
inside() {
  chroot "$system" chown -R newcomer /home/newcomer
  unshare --mount --pid --fork sh -c 'mount --bind "$0" "$0" && mount --rbind /dev "$0/dev" &&
    mount --rbind /sys "$0/sys" && mount -t proc proc "$0/proc" &&
    exec chroot "$0" su --login newcomer --shell /bin/bash --command "set -e; $1"' "$system" "$1" </dev/null
}

apt_install() {
  quietly inside "sudo apt-get update; sudo DEBIAN_FRONTEND=noninteractive apt-get install -y $*"
}

# install_listed SNIPPET: follows the manual's `apt install`, with no more than it names.
install_listed() {
  apt_install --no-install-recommends "$(sed 's/^sudo apt install//' "$snippets/$1")"
}

# use_program PATH
use_program() {
  prints '"score": 18' inside "$1 solve connect4 --position 4455 --json"
  prints 7/11 inside "$1 solve 'matrix:[[2,-1],[-3,5]]'"
  cp "$root/examples/connect4.lua" "$home"
  prints '"plies": 3' inside "$1 solve connect4.lua --moves '4 4 5 5' --store proofs.db --json"
}

use_python() {
  prints 7/11 inside 'env/bin/python -c "import saddle; print(saddle.solve([[2, -1], [-3, 5]]).value)"'
  use_program env/bin/saddle
}

start_run() {
  snapshot "$home/saddle"
  use_program saddle/scripts/run
}

start_test() {
  snapshot "$home/saddle"
  inside 'cd saddle; scripts/test' >"$folder/test.log" 2>&1 || {
    tail -n 60 "$folder/test.log"
    exit 1
  }
  sed -n '/tests passed/,$p' "$folder/test.log"
}

start_deb() {
  "$root/scripts/package" | grep '\.deb$' | xargs cp -t "$home"
  apt_install './saddle_*.deb'
  use_program saddle
  prints '"compiled": true' inside 'saddle count connect4.lua --depth 2 --compile on --json'
  prints '"score": 18' inside 'mpirun -n 2 --oversubscribe saddle-mpi solve connect4 --position 4455 --json'
}

start_tarball() {
  "$root/scripts/package" | grep '\.tar\.gz$' | xargs tar -C "$home" -xzf
  install_listed install-1.sh
  use_program 'saddle-*/bin/saddle'
}

start_source() {
  snapshot "$home/saddle"
  install_listed install-2.sh
  quietly inside "cd saddle; $(<"$snippets/install-3.sh")"
  use_program saddle
}

start_windows() {
  snapshot "$home/saddle"
  apt_install --no-install-recommends cmake ninja-build g++-mingw-w64-x86-64-posix
  quietly inside "cd saddle; $(<"$snippets/engines-1.sh")"
  prints 'libsaddle-core.dll.saddle-chess.exe' ls "$home/saddle/saddle-windows/bin"
}

start_cmake() {
  snapshot "$home/saddle"
  mkdir "$home/mine"
  cp "$root/tests/hosts/embedding.cmake" "$home/mine/CMakeLists.txt"
  cp "$root/examples/solve.c" "$home/mine"
  sed 's|/path/to|file:///home/newcomer|' "$snippets/library-2.cmake" >"$home/mine/saddle.cmake"
  apt_install --no-install-recommends cmake g++ git make
  prints 'Play 3, for a score from 18 to 18' inside 'cmake -S mine -B built
    cmake --build built --parallel "$(nproc)"; built/my_program'
}

start_pip() {
  snapshot "$home/saddle"
  install_listed install-2.sh
  apt_install --no-install-recommends git python3-dev python3-venv
  # pip would fetch these, which are plain Python, if it had a network.
  need_python_tools
  mkdir "$home/backend"
  cp -r "$root"/build/python/lib/python3.??/site-packages/{scikit_build_core,packaging,pathspec}* "$home/backend"
  quietly inside 'python3 -m venv env
    PYTHONPATH=$PWD/backend env/bin/pip install --no-index --no-build-isolation "git+file://$PWD/saddle"'
  use_python
}

start_wheel() {
  "$root/scripts/wheel" | grep '\.whl$' | xargs cp -t "$home"
  apt_install --no-install-recommends python3-venv
  quietly inside 'python3 -m venv env; env/bin/pip install --no-index saddle-*.whl'
  use_python
}

start_npm() {
  "$root/scripts/web" --build
  cp "$root"/build/web/saddle-*.tgz "$home"
  cp "$snippets/web-1.ts" "$home/manual.mjs"
  apt_install --no-install-recommends npm
  prints '7/11.c3' inside 'npm install --offline ./saddle-*.tgz; node manual.mjs'
}

trap 'rm -rf --one-file-system "$system"' EXIT
(($#)) || set -- run test deb tarball source windows cmake pip wheel npm
for way in "$@"; do
  say "From nothing: $way"
  rm -rf --one-file-system "$system"
  cp -a "$folder/base" "$system"
  "start_$way"
done
