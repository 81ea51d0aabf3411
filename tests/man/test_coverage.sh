#!/bin/sh
# The manual has every type, constant, flag, input format, JSON key and page that there is.
# shellcheck source=tests/abi/common.sh
. "${top_srcdir:?}/tests/abi/common.sh"

man=$top_srcdir/man
sample=$top_srcdir/tests/data/sample
saved=$top_srcdir/tests/data/saved/1

# marked MACRO PAGE...: the words that the pages mark with that macro.
marked() {
  macro=$1
  shift
  awk -v macro="$macro" 'sub(/^\./, "") {
    for (i = 1; i <= NF; i++)
      if ($i ~ /^[A-Z][a-z]$/) in_force = $i
      else if (in_force == macro && $i ~ /[A-Za-z]/) print $i
  }' "$@" | sort -u
}

# require_all WHAT FILE: every line of standard input is in the sorted file.
require_all() {
  sort -u >wanted
  [ -s wanted ] || fail "found no $1 to look for"
  comm -23 wanted "$2" | expect_none "the manual lacks these $1"
}

marked Vt "$man"/*testodelta*.3 >types
declarations | grep typedef | grep -o 'testodelta_[a-z_]*' | require_all types types

# These enums are listed by their names, in the page that defines what they mean.
grep -h '^\.It' "$man"/testodelta*-rules.7 "$man/testodelta-policy.5" "$man/testodelta-history.7" >items
{
  marked Dv "$man"/*testodelta*.3
  marked Cm items
} | sort -u >constants
header_constants | awk '{
  if (sub(/^TESTODELTA_(RULE|TOPIC|REASON|CHANGE|SETTING)_/, "", $2)) $2 = tolower($2)
  print $2
}' | require_all constants constants

for verb in $("$TESTODELTA" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
  "$TESTODELTA" "$verb" --help
done | grep -oE ' --?[a-z][a-z-]*' | cut -c 3- | sort -u >flags-in-help
grep '^\.It' "$man/testodelta.1" >items
marked Fl items >flags-in-page
same_lines flags-in-help flags-in-page

"$TESTODELTA" formats | cut -d ' ' -f 1 >formats-of-command
sed -n '/^\.It Sy Name/,/^\.El/s/^\.It Cm \([^ ]*\) Ta .*/\1/p' "$man/testodelta-formats.5" \
  >formats-in-table
same_lines formats-of-command formats-in-table

echo '{"known_failures": [{"test": "*coupon", "reason": "none"}]}' >policy.json
{
  "$TESTODELTA" diff --format json --policy policy.json --history "$sample/baseline/unit" \
    "$sample/baseline" "$sample/current" || [ $? = 1 ]
  "$TESTODELTA" diff --format json "$sample/baseline" "$saved/cases.json" || [ $? = 1 ]
  "$TESTODELTA" diff --format json "$saved/load-summary.json" "$saved/samples.json" || [ $? = 1 ]
  "$TESTODELTA" show --format json "$sample/current"
  "$TESTODELTA" show --format json "$saved/samples.json"
} >output.json
marked Cm "$man/testodelta-json.5" "$man"/testodelta*-rules.7 >keys
grep -oE '"[A-Za-z_]+":' output.json | tr -d '":' | grep -vxE 'coverage|memory_mb|queue_depth' |
  require_all "JSON keys" keys

marked Xr "$man/libtestodelta.3" >map
for page in "$man"/testodelta*.[1-8]; do
  basename "${page%.*}"
done | require_all "pages in its map" map

grep -o 'man/[a-z_-]*\.[1-8]' "$top_builddir/Makefile" | sort -u >listed
(cd "$top_srcdir" && ls man/*.[1-8]) | comm -23 - listed | expect_none "no local.mk lists these"
