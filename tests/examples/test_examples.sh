#!/bin/sh
# The three example programs do the same in C, Python and Lua.
# shellcheck source=tests/lua/common.sh
. "${top_srcdir:?}/tests/lua/common.sh"

cat >green.xml <<'END'
<testsuite>
<testcase classname="calendar" name="ordinary_year"/>
<testcase classname="calendar" name="leap_year"/>
<testcase classname="calendar" name="century"/>
</testsuite>
END

in_c() {
  program=$1
  shift
  "$top_builddir/bindings/c/examples/$program" "$@"
}

in_py() {
  program=$1
  shift
  with_package "$PYTHON" "$top_srcdir/bindings/python/examples/$program.py" "$@"
}

in_lua() {
  program=$1
  shift
  "$lua" "$top_srcdir/bindings/lua/examples/$program.lua" "$@"
}

# check FOLDER EXTENSION
check() {
  "in_$2" harness save red.json
  "in_$2" harness gate red.json || fail "an old failure stopped the $1 harness"
  status=0
  "in_$2" harness gate green.xml >report || status=$?
  [ $status = 1 ] || fail "a new failure gave the $1 harness the status $status"
  line=$(grep -n 'is_leap_year(1900)' "$top_srcdir/bindings/$1/examples/harness.$2" | cut -d: -f1)
  grep "harness.$2:$line" report || fail "the $1 harness does not give the failing line"

  "in_$2" load load.json
  "$TESTODELTA" show --format json load.json >shown
  for part in '"totalRequests": 200' '"totalErrors": 4' avgRps 'POST /pay' 'status is 200'; do
    grep -q "$part" shown || fail "the run of the $1 load generator lacks $part"
  done

  "in_$2" walk baseline current >"walk.$2"
  diff walk.c "walk.$2"
}

check_lua() {
  lua=$1
  check lua lua
}

check c c
grep -x 'passed: 11 -> 8' walk.c
grep '^fix: .*rounds_half_up$' walk.c
[ -z "${PYTHON-}" ] || check python py
[ -z "${LUA51-}${LUAJIT-}${LUA52-}${LUA53-}${LUA54-}" ] || each_lua check_lua
