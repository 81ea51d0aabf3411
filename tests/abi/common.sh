# shellcheck shell=sh
# What the checks of the interface and of the manual share. It moves to an empty scratch folder.
set -eu
export LC_ALL=C

: "${top_srcdir:?}" "${top_builddir:?}"
header=$top_srcdir/include/testodelta.h

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "$*" >&2
  exit 1
}

skip() {
  echo "skipped: $*" >&2
  exit 77
}

# same_lines FILE FILE: both have the same lines in some order, and at least one.
same_lines() {
  [ -s "$1" ] || fail "$1 is empty"
  sort -o "$1" "$1"
  sort -o "$2" "$2"
  diff -u "$1" "$2" >&2 || fail "$1 and $2 differ"
}

# expect_none COMPLAINT: standard input is empty.
expect_none() {
  if grep . >&2; then fail "$1"; fi
}

# The header's own declarations, one a line, without comments.
declarations() {
  sed '/^#include/d' "$header" | $CC -E -P -x c - | sed '/^#/d' | tr '\n;' ' \n'
}

header_functions() {
  declarations | sed -n '/typedef/!s/.*\(testodelta_[a-z_]*\)(.*/\1/p'
}

# Prints "type constant" for each enum value.
header_constants() {
  declarations | awk '$1 == "typedef" && $2 == "enum" {
    for (i = 4; i < NF; i++) if ($i ~ /^TESTODELTA_/) print $3, $i
  }'
}

# build_program PROGRAM SOURCE: compiles a client of the library in the build tree.
# shellcheck disable=SC2086 # The flags are lists of words.
build_program() {
  $CC $CFLAGS -std=c99 -Wall -Wextra -Wpedantic -Werror -I"$top_srcdir/include" -c -o "$1.o" "$2"
  "$top_builddir/libtool" --quiet --tag=CC --mode=link $CC $CFLAGS $LDFLAGS -no-install -o "$1" \
    "$1.o" "$top_builddir/libtestodelta.la"
}
