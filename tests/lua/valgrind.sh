#!/bin/sh
# Too slow for make check: runs the Lua tests, and starve.c, under Valgrind. Run it after make.
# Usage: tests/lua/valgrind.sh [BUILD_FOLDER [LUA...]]
top_srcdir=$(cd "$(dirname "$0")/../.." && pwd)
top_builddir=$(cd "${1:-build}" && pwd)
export top_srcdir top_builddir
# shellcheck source=tests/lua/common.sh
. "$top_srcdir/tests/lua/common.sh"

checked() {
  valgrind --quiet --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite,indirect "$@"
}

[ $# = 0 ] || shift
[ $# != 0 ] || set -- lua5.1 luajit lua5.4
for lua; do
  echo "== $lua"
  use_module "$("$lua" -e 'print(_VERSION:sub(5))')" || fail "no module was built for $lua"
  for file in "$here"/test_*.lua; do
    checked "$lua" "$file"
  done
  # shellcheck disable=SC2046 # The flags are meant to be split.
  cc -g -o starve "$here/starve.c" $(pkg-config --cflags --libs "$lua")
  checked ./starve "$here/starved.lua"
done
