#!/bin/sh
# CMake finds the installed library, and builds the example that it has a project for.
# shellcheck source=tests/lua/common.sh
. "${top_srcdir:?}/tests/lua/common.sh"

command -v cmake >/dev/null || skip "no CMake"
unset MAKEFLAGS
"${MAKE:-make}" -C "$top_builddir" DESTDIR="$scratch/root" \
  install-libLTLIBRARIES install-includeHEADERS install-cmakeDATA
package=$(find "$scratch/root" -name testodeltaConfig.cmake)
cmake -S "$top_srcdir/bindings/c/examples" -B build -Dtestodelta_DIR="${package%/*}"
cmake --build build
build/walk baseline current | grep -x 'passed: 11 -> 8'
