#!/bin/sh
# The header, the version script, the manual and the shared library name the same functions.
# shellcheck source=tests/abi/common.sh
. "${top_srcdir:?}/tests/abi/common.sh"

header_functions >header

sed -n 's/^ *\([a-z_0-9]*\);$/\1/p' "$top_srcdir/lib/libtestodelta.map" >version-script
same_lines header version-script

awk -f "$top_srcdir/man/aliases.awk" "$top_srcdir"/man/*.3 | cut -d ' ' -f 1 >manual
same_lines header manual

library=$top_builddir/.libs/libtestodelta.so
[ -f "$library" ] || skip "this build has no shared library"
# The version script's own nodes are the absolute symbols.
nm -D --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' >exports
same_lines header exports
