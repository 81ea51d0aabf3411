#!/bin/sh
# Files, pipes and standard input.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

run 1 diff baseline current --also json=r.json --also markdown=r.markdown --also html=r.html \
  --also junit=r.junit --also text=r.text
cmp out r.text
for format in json markdown html junit; do
  run 1 diff --format "$format" baseline current
  cmp out "r.$format"
done
run 1 diff -o report.txt baseline current
is_empty out
cmp report.txt r.text
run 1 diff -o - baseline current
cmp out r.text
refuses 'FORMAT=FILE' diff --also html baseline current
refuses 'FORMAT=FILE' diff --also html=- baseline current
refuses 'would replace the output' diff --also html=same --also json=same baseline current
refuses 'would replace the output' diff --also html=same -o same baseline current
refuses no/such diff --also html=no/such/file baseline current
refuses missing diff -o report.txt baseline missing
cmp report.txt r.text

run 0 save -o saved.json current
run 0 save current
cmp out saved.json
run 1 diff baseline - <saved.json
has out 'Newly failing (4)'
run 0 show --format json - <current/unit/junit.xml
has out '"total_tests": 7'
run 0 show - --format json <current/unit/junit.xml
has out '"total_tests": 7'
refuses 'standard input' diff - - <saved.json
refuses 'standard input' show - </dev/null

# Neither a full disk nor a reader that left may look like a verdict.
if [ -w /dev/full ]; then
  code=0
  "$TESTODELTA" diff current current >/dev/full 2>err || code=$?
  [ "$code" = 2 ] || fail "a full disk gives exit code $code"
  has err 'No space left'
  refuses 'No space left' diff -o /dev/full current current
fi
{
  echo '<testsuite>'
  seq 20000 | sed 's|.*|<testcase name="case_&"/>|'
  echo '</testsuite>'
} >many.xml
{ "$TESTODELTA" diff --format json current many.xml 2>err || echo $? >code; } | true
has code 2
has err 'Broken pipe'

# No output replaces an input or another output, however its path is spelt.
cp saved.json kept.json
ln saved.json linked.json
echo '{}' >policy.json
refuses saved.json diff -o ./saved.json saved.json current
refuses linked.json diff --also json=linked.json saved.json current
refuses junit.xml diff --also junit=current/api/junit.xml saved.json current
refuses policy.json diff --policy policy.json -o current/../policy.json saved.json current
# shellcheck disable=SC2094 # That is the mistake.
refuses saved.json diff -o saved.json baseline - <saved.json
refuses saved.json save -o saved.json saved.json
refuses saved.json run -o saved.json saved.json current -- touch started
[ ! -e started ] || fail "the command ran although its report could not be written"
cmp saved.json kept.json
cmp current/api/junit.xml "$top_srcdir/tests/data/sample/current/api/junit.xml"
for _ in first second; do run 0 diff -o current/report.html --format html saved.json current; done
