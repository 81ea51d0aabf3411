#!/bin/sh
# A host that loads and unloads the library gets the same reports in any locale, and beside jansson.
set -eu
: "${top_srcdir:?}" "${top_builddir:?}" "${CC:?}" "${CFLAGS=}" "${LDFLAGS=}" "${PKG_CONFIG:?}"

library=$top_builddir/.libs/libtestodelta.so
[ -e "$library" ] || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# shellcheck disable=SC2086 # The flags are meant to be split.
build_host() {
  $CC $CFLAGS -I"$top_srcdir/include" "$top_srcdir/tests/safety/plugin_host.c" $LDFLAGS "$@" -ldl
}

# In Turkish, I is not the capital of i.
cat >loud-result.json <<'END'
{"uuid": "u", "historyId": "h", "name": "\u0130\n", "status": "FAILED", "start": 1e12, "stop": 1.5e12}
END
cat >loud.csv <<'END'
TIMESTAMP,ELAPSED,LABEL,RESPONSECODE,SUCCESS
1700000000000,1234,LIST,200,TRUE
END
echo '{"totalRequests": 12345, "avgRps": 0.30000000000000004, "latencyQuantiles": {"p99.9": 1.5e-7}}' >fine.json
sample=$top_srcdir/tests/data/sample
set -- "$sample/baseline" "$sample/current" "$sample/baseline" loud-result.json \
  fine.json loud.csv absent absent
find "$top_srcdir/tests/data" -type f | sort >fixtures
while read -r file; do
  set -- "$@" "$sample/baseline" "$file" fine.json "$file"
done <fixtures

build_host -o host
LC_ALL=C ./host "$library" "$@" >expected
grep -q 'newly_failing' expected
grep -q '0\.30000000000000004' expected
grep -q 'absent: cannot open: No such file' expected
status=0

# The other libraries and the locales of this machine are those of glibc.
nm -D host | grep -q GLIBC || exit 77

if $PKG_CONFIG --exists jansson; then
  # shellcheck disable=SC2046 # Here too.
  build_host -o jansson_host -DWITH_JANSSON $($PKG_CONFIG --cflags --libs jansson)
  LC_ALL=C ./jansson_host "$library" "$@" >got
  cmp expected got
else
  status=77
fi

[ -e /usr/share/i18n/locales/tr_TR ] || exit 77
# With LOCPATH set, each newlocale of glibc leaks a copy of it.
export ASAN_OPTIONS=detect_leaks=0
for locale in de_DE.ISO-8859-1 tr_TR.ISO-8859-9; do
  localedef -i "${locale%.*}" -f "${locale#*.}" "$work/$locale"
  LOCPATH=$work LC_ALL=$locale ./host "$library" "$@" >got 2>number
  grep -qx '1,5' number
  cmp expected got
done
exit $status
