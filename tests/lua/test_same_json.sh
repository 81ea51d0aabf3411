#!/bin/sh
# C, Python, Lua and the command render the same bytes, also in a host with a decimal comma.
# shellcheck source=tests/lua/common.sh
. "${top_srcdir:?}/tests/lua/common.sh"

cat >before.json <<'END'
{"id": 9007199254740993, "totalRequests": 12000, "totalErrors": 12, "avgRps": 100.25,
 "durationSeconds": 119.7, "latencyQuantiles": {"p50": 42.5, "p95": 120.125, "p99.9": 0.1}}
END
cat >after.json <<'END'
{"id": 2, "totalRequests": 11000, "totalErrors": 97, "avgRps": 91.6666,
 "durationSeconds": 1.2e2, "latencyQuantiles": {"p50": 47.75, "p95": 180.5, "p99.9": 0.3}}
END

# Each host prints its locale first, which shows that it took effect.
cat >host.lua <<'END'
assert(os.setlocale(""))
io.write(os.setlocale(nil, "numeric"), "\n")
io.write(assert(require("testodelta").compare(...)):render("json"))
END
cat >host.py <<'END'
import locale, sys, testodelta
locale.setlocale(locale.LC_ALL, "")
print(locale.setlocale(locale.LC_NUMERIC))
sys.stdout.write(testodelta.compare(*sys.argv[1:]).render("json"))
END

agrees() {
  LC_ALL=$locale "$@" "$baseline" "$current" >actual
  diff expected actual || fail "$1 differs on $baseline in $locale"
}

lua_agrees() {
  agrees "$1" host.lua
}

# check LOCALE BASELINE CURRENT
check() {
  locale=$1 baseline=$2 current=$3
  echo "$locale" >expected
  LC_ALL=C "$TESTODELTA" diff --format json "$baseline" "$current" >>expected || [ $? = 1 ]
  grep -q ': *[0-9]*\.[0-9]' expected || fail "the report has no fraction"
  echo "$locale" >actual
  LC_ALL=$locale "$TESTODELTA" diff --format json "$baseline" "$current" >>actual || [ $? = 1 ]
  diff expected actual || fail "the command differs on $baseline in $locale"
  agrees "$top_builddir/tests/lua/client"
  each_lua lua_agrees
  if [ "${PYTHON:-:}" != : ]; then
    echo "== $PYTHON"
    with_package agrees "$PYTHON" host.py
  fi
}

check C baseline current
check C before.json after.json

mkdir locales
localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8 || skip "cannot generate the locale de_DE"
export LOCPATH="$scratch/locales"
[ "$(LC_ALL=de_DE.UTF-8 locale decimal_point)" = , ] || fail "de_DE has no decimal comma"
check de_DE.UTF-8 baseline current
check de_DE.UTF-8 before.json after.json
