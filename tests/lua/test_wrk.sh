#!/bin/sh
# The example script inside wrk, against a server of our own.
# shellcheck source=tests/lua/common.sh
. "${top_srcdir:?}/tests/lua/common.sh"

command -v wrk >/dev/null || skip "no wrk"
command -v python3 >/dev/null || skip "no Python for the server"
use_module 5.1 || skip "no module for Lua 5.1"
unset TESTODELTA_BASELINE TESTODELTA_SAVE

mkfifo announcement
timeout 60 python3 "$here/server.py" >announcement &
server=$!
trap 'kill $server; rm -rf "$scratch"' EXIT
read -r port <announcement

# expect EXIT_CODE PATH VARIABLE=VALUE...
expect() {
  expected=$1 path=$2 code=0
  shift 2
  env "$@" timeout 30 wrk -t 1 -c 1 -d 1s --timeout 20s -s "$top_srcdir/bindings/lua/examples/wrk.lua" \
    "http://127.0.0.1:$port$path" >"$expected.log" 2>&1 || code=$?
  cat "$expected.log"
  [ "$code" = "$expected" ] || fail "wrk exited with $code, not $expected"
}

# No machine is slower than this, so the verdict does not depend on time.
echo '{"totalRequests": 1, "totalErrors": 0, "latencyQuantiles": {"p50": 60000}}' >slow.json
expect 2 / TESTODELTA_BASELINE=absent.json &
missing=$!
expect 0 / TESTODELTA_BASELINE=slow.json TESTODELTA_SAVE=saved.json
wait $missing
grep 'testodelta: .*absent.json' 2.log

requests=$(sed -n 's/^ *\([0-9]*\) requests in .*/\1/p' 0.log)
"$TESTODELTA" show --format json saved.json | grep -E "\"totalRequests\": ?$requests,"

expect 1 /broken TESTODELTA_BASELINE=saved.json TESTODELTA_SAVE=broken.json
"$TESTODELTA" diff --format json saved.json broken.json | grep '"success_rate"'
