#!/bin/sh
# Checks the shared library in a build folder against libtestodelta.abi, the ABI that programs rely
# on. With --update, it writes that file anew, which is right only when the ABI has merely grown.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
description=$here/libtestodelta.abi

refuse() {
  echo "abidiff.sh: $*" >&2
  exit 2
}

action=check
if [ "${1-}" = --update ]; then
  action=update
  shift
fi
[ $# = 1 ] || refuse "usage: abidiff.sh [--update] BUILD_FOLDER"
library=$1/.libs/libtestodelta.so
[ -f "$library" ] || refuse "there is no $library"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

abidw --headers-dir "$here/../../include" --drop-private-types --exported-interfaces-only \
  --no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed \
  --no-parameter-names --type-id-style hash --out-file "$scratch/full" "$library"
# Which source file defines a function is no part of the ABI, so all become one unit.
awk '
  /<abi-instr / { if (units++) next; sub(/ path=[^ ]*/, " path=\047testodelta.h\047") }
  /<\/abi-instr>/ { next }
  /<\/abi-corpus>/ { print "  </abi-instr>" }
  { print }
' "$scratch/full" >"$scratch/built"
# Without types, only the names of the functions would be compared.
grep -q '<enumerator ' "$scratch/built" || refuse "$library was built without -g"
! grep -q '<data-member ' "$scratch/built" || refuse "private types show; build with gcc"

# To abidiff, a change from one opaque type to another is among the harmless ones.
if [ $action = update ]; then
  cp "$scratch/built" "$description"
elif ! abidiff --harmless --no-default-suppression "$description" "$scratch/built"; then
  echo "abidiff.sh: the ABI has changed. If it has only grown, run this with --update." >&2
  exit 1
fi
