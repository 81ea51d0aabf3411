# shellcheck shell=sh
# Sourced by the tests: moves to a scratch folder that holds the sample baseline and current run.
set -eu

here=${top_srcdir:?}/tests/lua
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -R "$top_srcdir"/tests/data/sample/* .
chmod -R u+w .

unset LUA_INIT LUA_INIT_5_2 LUA_INIT_5_3 LUA_INIT_5_4
unset LUA_PATH_5_2 LUA_PATH_5_3 LUA_PATH_5_4 LUA_CPATH_5_2 LUA_CPATH_5_3 LUA_CPATH_5_4
export LUA_PATH="$here/?.lua"

skip() {
  echo "skipped: $*"
  exit 77
}

fail() {
  echo "failed: $*"
  exit 1
}

use_module() {
  export LUA_CPATH="${top_builddir:?}/bindings/lua/$1/.libs/?.so"
  [ -f "$top_builddir/bindings/lua/$1/.libs/testodelta.so" ]
}

# with_package COMMAND...: runs it where Python finds the package and the library of this build.
with_package() (
  export PYTHONPATH="$top_srcdir/bindings/python" PYTHONDONTWRITEBYTECODE=1
  export TESTODELTA_LIBRARY="$top_builddir/.libs/libtestodelta.so"
  "$@"
)

# each_lua COMMAND...: runs it with each interpreter as its last argument.
each_lua() {
  has_run=
  for pair in "5.1 ${LUA51-}" "5.1 ${LUAJIT-}" "5.2 ${LUA52-}" "5.3 ${LUA53-}" "5.4 ${LUA54-}"; do
    [ -n "${pair#* }" ] || continue
    use_module "${pair%% *}" || fail "no module was built for ${pair#* }"
    echo "== ${pair#* }"
    "$@" "${pair#* }"
    has_run=yes
  done
  [ -n "$has_run" ] || skip "no Lua interpreter"
}
