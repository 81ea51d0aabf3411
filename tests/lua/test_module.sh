#!/bin/sh
# Runs every test_*.lua on every Lua.
# shellcheck source=tests/lua/common.sh
. "${top_srcdir:?}/tests/lua/common.sh"

run_tests() {
  for file in "$here"/test_*.lua; do
    "$1" "$file"
  done
}

each_lua run_tests
