#!/bin/sh
# Each flag reaches the library.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

cp -R baseline/unit unit-only
run 0 diff --subset baseline unit-only
run 1 diff --format json --metrics-only baseline current
has out '"cases": null'
run 1 diff --id r2 --baseline-id r1 --test-kind unit --baseline-test-kind unit baseline current
has out 'id r1, kind unit'
has out 'id r2, kind unit'
run 3 diff --test-kind unit --baseline-test-kind e2e baseline current
run 1 diff --format markdown --max-markdown-bytes 1024 baseline current
[ "$(wc -c <out)" -le 1024 ] || fail "the Markdown is over its budget"
refuses current show --input-format allure current

echo '{"metrics": {"coverage": {"fail_below": 80}}}' >limit.json
run 0 diff --policy limit.json --metric coverage=81.5 current current
run 1 diff --policy limit.json --metric coverage=79.5 current current
echo '{"known_failures": [{"test": "*", "reason": "r", "expiry": "2026-05-01"}]}' >known.json
run 0 diff --policy known.json --today 2026-05-01 baseline current
run 1 diff --policy known.json --today 2026-05-02 baseline current

echo '<testsuite><testcase name="a"/></testsuite>' >once.xml
echo '<testsuite><testcase name="a"><failure/></testcase><testcase name="a"/></testsuite>' >twice.xml
run 1 diff once.xml twice.xml
run 0 diff --retries once.xml twice.xml
has out 'Passed on retry (1)'

load() {
  printf '{"createdAt": "%s", "totalRequests": 9, "latencyQuantiles": {"p95": %s}}' "$@"
}
load 2026-02-01T00:00:00Z 100 >later.json
load 2026-01-01T00:00:00Z 200 >earlier.json
run 3 diff later.json earlier.json
run 1 diff --keep-order later.json earlier.json
refuses profile diff --profile a --baseline-profile b earlier.json later.json

mkdir history
for night in 1 2 3; do
  run 0 save --id "night-$night" -o "history/$night.json" baseline
done
run 1 diff --history history history/3.json current
has out ' ...F'
run 1 diff --history history --history-window 2 history/3.json current
has out ' ..F'

run 0 show --stage first baseline/api --stage second baseline/unit
grep -q 'first  *5 ' out || fail "the first stage is wrong"
grep -q 'second  *7 ' out || fail "the second stage is wrong"
run 0 show baseline/api baseline/unit --stage all
grep -q 'all  *12 ' out || fail "a last --stage is not for all paths"
run 1 diff --stage both baseline/api current/api
has out '  both, '
refuses 'only once' diff --stage a baseline/api --stage b current/api

cp -R baseline ./-dashed
run 0 diff -- baseline -dashed

head -c 200 baseline/api/junit.xml >./-dashed/TEST-cut.xml
run 3 diff --skip-unreadable -- baseline -dashed
has out TEST-cut.xml
run 0 save --skip-unreadable -- -dashed
has err 'warning: '
