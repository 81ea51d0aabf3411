# shellcheck shell=bash
# What the scripts of CI share. It moves to the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
top=$PWD
# shellcheck disable=SC2034 # The scripts use these.
jobs=$(nproc) parsers=(xxhash json-c expat) unpackers=(zlib bzip2 xz-utils libzstd libarchive)

# The command's output is shown only if it fails.
quietly() {
  local log
  log=$("$@" 2>&1) || {
    printf '%s\n' "$log" >&2
    exit 1
  }
}

# from_conda_forge NAME PACKAGE...: what Debian lacks, installed in build-other/tools/NAME.
from_conda_forge() {
  local folder=$top/build-other/tools/$1
  [ ! -e "$folder/installed" ] || return 0
  command -v micromamba >/dev/null || {
    echo "$0: this needs ${*:2} from conda-forge, and so micromamba on the PATH" >&2
    exit 2
  }
  quietly micromamba create -y -p "$folder" --override-channels -c conda-forge "${@:2}"
  touch "$folder/installed"
}

# use_zig TARGET: zig has the headers and libraries of other systems, and of old versions of glibc.
# It exports CC, AR and RANLIB, each as one word because CMake wants that.
use_zig() {
  local folder=$top/build-other/$1/bin zig
  zig=$(command -v zig) || {
    from_conda_forge zig zig
    zig=$top/build-other/tools/zig/bin/zig
  }
  mkdir -p "$folder"
  printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$zig" "cc -target $1" >"$folder/cc"
  printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$zig" ar >"$folder/ar"
  printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$zig" ranlib >"$folder/ranlib"
  chmod +x "$folder"/*
  export CC=$folder/cc AR=$folder/ar RANLIB=$folder/ranlib
}

# configure_in NAME OPTION...: configures in build-other/NAME, with only the libraries of its own prefix.
configure_in() {
  [ -x "$top/configure" ] || quietly autoreconf --install "$top"
  mkdir -p "$top/build-other/$1"
  cd "$top/build-other/$1"
  quietly "$top/configure" --without-python --without-lua PKG_CONFIG='pkg-config --static' \
    PKG_CONFIG_LIBDIR="$PWD/prefix/lib/pkgconfig" "${@:2}"
}
