#!/bin/sh
# In an archive, a long log shows that it is Automake's only in its last line.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

# build NAME MESSAGE: an archive in which one script fails after much output.
build() {
  mkdir "$1"
  echo ':test-result: FAIL' >"$1/kiln.trs"
  { seq 30000 && echo "error: $2" && echo 'FAIL kiln (exit status: 1)'; } >"$1/kiln.log"
  tar -cf "$1.tar" "$1"
}

build hot 'too hot'
build cold 'too cold'
"$TESTODELTA" show hot.tar 2>&1 | grep -q libarchive && exit 77
run 0 diff hot hot.tar
run 3 diff hot.tar cold.tar
has out 'another cause'

# The long logs of other programs are no results, and results in a long log keep their format.
mkdir other
seq 30000 >other/server.log
echo '{"totalRequests":100,"totalErrors":0}' >other/load.json
tar -cf other.tar other
run 0 show other.tar
has out '100 requests'
rm other/load.json
{ echo 1..30000 && seq 30000 | sed 's/^/ok /'; } >other/tap.log
tar -cf other.tar other
run 0 show other.tar
has out '30,000 tests'
