#!/bin/sh
# Each page declares the functions that it names as the header does, and describes them.
# shellcheck source=tests/abi/common.sh
. "${top_srcdir:?}/tests/abi/common.sh"

for page in "$top_srcdir"/man/libtestodelta.3 "$top_srcdir"/man/testodelta_*.3; do
  echo "$page"
  awk -f "$top_srcdir/man/aliases.awk" "$page" | cut -d ' ' -f 1 >named
  awk -f "$top_srcdir/tests/man/synopses.awk" "$page" | tee -a synopses.c |
    sed 's/(.*//; s/.* //' >declared
  same_lines named declared

  sed -n '/^\.Sh DESCRIPTION/,$p' "$page" | grep -o 'Fn testodelta_[a-z_]*' | cut -d ' ' -f 2 |
    sort -u | comm -23 named - | expect_none "these are not described"
done

$CC -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -include "$header" synopses.c
