#!/bin/sh
# A room of lib/ includes only those that lib/local.mk lists before it, and each dependency is
# seen by one room.
# shellcheck source=tests/abi/common.sh
. "${top_srcdir:?}/tests/abi/common.sh"

sed -n 's|^include lib/\(.*\)/local.mk$|\1|p' "$top_srcdir/lib/local.mk" >rooms
(cd "$top_srcdir/lib" && grep '^ *# *include' ./*/*.[ch]) >includes

awk '
  NR == FNR { level[$1] = NR; next }
  {
    split($0, from, "/")
    split($0, quoted, /["<>]/)
    room = from[2]
    file = quoted[2]
    target = file
    is_in_room = sub(/\/.*/, "", target) && target in level
  }
  !(room in level) || file ~ /\.\./ { print }
  is_in_room && level[target] > level[room] { print }
  !is_in_room && file ~ /^(json|expat)/ && room != "syntax" { print }
  !is_in_room && file ~ /^(archive|zlib|iconv)/ && room != "io" { print }
' rooms includes | expect_none "these includes point the wrong way"

# Through a header, a dependency would reach every room that includes it.
grep -E '\.h:.*<(json|expat|archive|zlib)' includes | expect_none "these headers expose a dependency"
