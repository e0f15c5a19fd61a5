# shellcheck shell=bash
# Set-up and building, shared by the scripts. All its messages go to standard error.

shopt -s extglob
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# What saddle compiles goes here, and not into the user's own cache.
export XDG_CACHE_HOME=$root/build/cache

say() {
  printf '%s\n' "$*" >&2
}

# Whether a Debian package, or its equal from anywhere else, is here.
have() {
  case $1 in
    gcc) command -v "${CC:-cc}" ;;
    ninja-build) command -v ninja ;;
    libc6-dev) "${CC:-cc}" -E -include stdio.h -x c /dev/null ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    libcsv-dev) "${CC:-cc}" -E -include csv.h -x c /dev/null ;;
    coinor-clp) command -v clp ;;
    coinor-libclp-dev) pkg-config --exists clp ;;
    libsuitesparse-dev) compgen -G '/usr/include/suitesparse/klu.h' || pkg-config --exists KLU ;;
    lua-check) command -v luacheck ;;
    lrslib) command -v lrsnash ;;
    libflint-dev) "${CC:-cc}" -E -include flint/fmpq.h -x c /dev/null ;;
    libjansson-dev) pkg-config --exists jansson ;;
    libedit-dev) pkg-config --exists libedit ;;
    liblua5.4-dev) pkg-config --exists lua5.4 || pkg-config --exists 'lua >= 5.4 lua < 5.5' ;;
    libmd-dev) pkg-config --exists libmd ;;
    libsqlite3-dev) pkg-config --exists sqlite3 ;;
    libopenmpi-dev) command -v mpicc && mpicc -E -include mpi.h -x c /dev/null ;;
    openmpi-bin) command -v mpirun ;;
    abigail-tools) command -v abidiff ;;
    dpkg-dev) command -v dpkg-shlibdeps ;;
    qemu-user) command -v qemu-x86_64 ;;
    xz-utils) command -v xz ;;
    g++-aarch64-linux-gnu) command -v aarch64-linux-gnu-g++ ;;
    g++-mingw-w64-x86-64-posix) command -v x86_64-w64-mingw32-g++-posix ;;
    wine64) [[ -x /usr/lib/wine/wine64 ]] || command -v wine64 ;;
    python3-dev) python3 -c 'import os, sysconfig as s; os.stat(s.get_path("include") + "/Python.h")' ;;
    groff-base) command -v groff ;;
    libclang-rt-dev) compgen -G "$(clang --print-resource-dir)/lib/*/libclang_rt.fuzzer*" ;;
    locales) [[ -f /usr/share/i18n/locales/de_DE ]] ;;
    iproute2) command -v ip ;;
    libpopt-dev) pkg-config --exists popt ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    libxml2-utils) command -v xmllint ;;
    graphviz) command -v dot ;;
    poppler-utils) command -v pdftotext ;;
    texlive-pictures) kpsewhich tikz.sty ;;
    texlive-latex-recommended) kpsewhich beamer.cls ;;
    fonts-dejavu-core) fc-list | grep DejaVuSans ;;
    lmodern) kpsewhich lmodern.sty ;;
    time) type -P time ;;
    python3-venv) python3 -c 'import ensurepip' ;;
    glaurung | stockfish | ethereal-chess | fairy-stockfish) PATH=$PATH:/usr/games command -v "$1" ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

# Installs those of the named packages that are missing.
need() {
  local package missing=() as_root=()
  for package in "$@"; do
    have "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ! have apt-get || { ((EUID)) && ! have sudo; }; then
    say "saddle needs these, by their Debian names: ${missing[*]}"
    say "Install them, then run this again."
    exit 4
  fi
  ((EUID == 0)) || as_root=(sudo)
  say "Installing with apt-get: ${missing[*]}"
  # One unreachable source should not stop an install from the others.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null || exit 4
}

need_build_packages() {
  need gcc libc6-dev cmake ninja-build pkg-config libflint-dev libjansson-dev libpopt-dev \
    libcsv-dev liblua5.4-dev libedit-dev zlib1g-dev libsqlite3-dev libmd-dev \
    coinor-libclp-dev libsuitesparse-dev libcmocka-dev lua5.4
  # Only saddle-mpi needs these, so the rest is built even if they cannot be had.
  if have apt-get; then
    (need libopenmpi-dev openmpi-bin) || say "Going on without saddle-mpi."
  fi
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return 0
  say "$(grep -v '^\[[0-9]*/[0-9]*\] ' <<<"$output")"
  exit 4
}

# Puts what the Python package's tests, linters and wheel need in build/python, from conda-forge or
# else from PyPI.
need_python_tools() {
  local folder=$root/build/python
  local wanted=(auditwheel chess ipykernel matplotlib mypy nbclient numpy pandas patchelf pytest ruff
    scikit-build-core scipy)
  [[ $(cat "$folder/tools" 2>/dev/null) != "${wanted[*]}" ]] || return 0
  say "Installing in build/python: ${wanted[*]}"
  rm -rf "$folder"
  if have micromamba; then
    quietly micromamba create -y -p "$folder" -c conda-forge python pip python-build wheel \
      "${wanted[@]/matplotlib/matplotlib-base}"
  else
    need python3-venv
    quietly python3 -m venv "$folder"
    quietly "$folder/bin/pip" install build wheel "${wanted[@]}"
  fi
  echo "${wanted[*]}" >"$folder/tools"
}

# Puts Emscripten on the path, from conda-forge unless one is there that is new enough.
need_emscripten() {
  local folder=$root/build/emscripten
  if have emcc && [[ $(command -v emcc) != "$folder"/* ]] && emcc -dumpversion | grep -q '^[4-9]'; then
    return 0
  fi
  if [[ ! -x $folder/binaryen/bin/wasm-opt ]]; then
    if ! have micromamba; then
      say "The web build needs Emscripten 4 on the path, or micromamba to install it."
      exit 4
    fi
    say "Installing Emscripten in build/emscripten"
    quietly micromamba create -y -p "$folder" -c conda-forge emscripten=4.0.9
    # The Binaryen that comes with it is too old for 64-bit code.
    quietly micromamba create -y -p "$folder/binaryen" -c conda-forge binaryen=121
  fi
  export PATH=$folder/lib/emscripten-4.0.9:$PATH EM_BINARYEN_ROOT=$folder/binaryen
  # emcc is a Python program, and a build starts it some two thousand times.
  export EMSDK_PYTHON=$folder/bin/python3
  quietly emcc --check
  export EMCC_SKIP_SANITY_CHECK=1
}

need_web_tools() {
  need npm
  [[ $root/web/node_modules/.package-lock.json -nt $root/web/package-lock.json ]] ||
    (cd "$root/web" && quietly npm ci --ignore-scripts --no-audit --no-fund) || exit 4
}

# debian_source PACKAGE
# Unpacks a library's own release, as Debian's archive has it, and prints its folder.
debian_source() {
  local folder=$root/build/sources
  if [[ ! -d $folder/$1 ]]; then
    say "Fetching the source of $1"
    mkdir -p "$folder"/apt/{parts,lists/partial} "$folder/$1.new"
    cat /etc/apt/sources.list /etc/apt/sources.list.d/*.list 2>/dev/null |
      sed -n 's/^deb /deb-src /p' >"$folder/apt/parts/all.list" || true
    # shellcheck disable=SC2016 # sed's last line
    sed -s 's/^Types:.*/Types: deb-src/; $G' /etc/apt/sources.list.d/*.sources 2>/dev/null \
      >"$folder/apt/parts/all.sources" || true
    local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null
      -o "Dir::Etc::SourceParts=$folder/apt/parts" -o "Dir::State::Lists=$folder/apt/lists"
      -o "Dir::Cache=$folder/apt")
    # Not every source of packages has their sources.
    "${apt[@]}" update >/dev/null 2>&1 </dev/null || true
    # Every revision has the same release in it, and a mirror may lack the newest.
    local revision
    for revision in $(apt-cache "${apt[@]:2}" showsrc --only-source "$1" | sed -n 's/^Version: //p'); do
      (cd "$folder/apt" && quietly "${apt[@]}" source --download-only "$1=$revision") && break
    done
    tar -xf "$(compgen -G "$folder/apt/$1_*.orig.tar.*[z2]")" -C "$folder/$1.new" --strip-components=1 ||
      exit 4
    mv "$folder/$1.new" "$folder/$1"
  fi
  printf '%s\n' "$folder/$1"
}

# build PRESET TARGET
build() {
  local folder=$root/build/$1
  if [[ ! -f $folder/build.ninja ]]; then
    say "Building saddle in build/$1"
    quietly cmake -S "$root" --preset "$1"
  fi
  quietly cmake --build "$folder" --target "$2"
}
