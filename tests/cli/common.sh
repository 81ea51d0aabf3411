# shellcheck shell=sh
# Moves to an empty folder with copies of the sample runs, `baseline` and `current`.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -R "${top_srcdir:?}/tests/data/sample/baseline" "$top_srcdir/tests/data/sample/current" .
chmod -R u+w .
unset NO_COLOR

fail() {
  echo "FAIL: $*" >&2
  exit 1
}

# run CODE ARGUMENT...: the command must exit with CODE. It writes to the files `out` and `err`.
run() {
  wanted=$1
  shift
  code=0
  "${TESTODELTA:?}" "$@" >out 2>err || code=$?
  [ "$code" = "$wanted" ] || fail "testodelta $* exits with $code, not $wanted: $(cat err)"
}

has() {
  grep -qF -e "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"
}

lacks() {
  if grep -qF -e "$2" "$1"; then fail "$1 has '$2'"; fi
}

is_empty() {
  [ ! -s "$1" ] || fail "$1 is not empty: $(head -c 2000 "$1")"
}

# refuses MESSAGE ARGUMENT...
refuses() {
  message=$1
  shift
  run 2 "$@"
  is_empty out
  has err "$message"
}
