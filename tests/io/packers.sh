#!/bin/sh
# Archives as the usual programs make them, from files and from standard input.
set -eu
: "${top_srcdir:?}" "${top_builddir:?}" "${TESTODELTA:?}"

for program in gzip tar xz zip zstd; do
  command -v "$program" >/dev/null || exit 77
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAIL: $*" >&2
  exit 1
}

# refused FILE MESSAGE
refused() {
  status=0
  "$TESTODELTA" save "$1" >out 2>err || status=$?
  if [ "$status" != 2 ] || [ -s out ] || ! grep -q "$2" err; then
    fail "$1 gave status $status and: $(cat err)"
  fi
}

# same EXPECTED FILE
# shellcheck disable=SC2002 # A pipe cannot seek.
same() {
  "$TESTODELTA" save "$2" | cmp - "$1" || fail "$2 differs"
  cat "$2" | "$TESTODELTA" save - | cmp - "$1" || fail "$2 differs on standard input"
}

cp -R "$top_srcdir/tests/data/sample/current" results
chmod -R u+w results
long="results/größe 测试/$(printf '%0120d' 0)"
mkdir -p "$long"
echo '<testsuite><testcase name="far"/></testsuite>' >"$long/é.xml"
ln -s api results/latest
"$TESTODELTA" save -o folder.json results
"$TESTODELTA" save -o file.json results/api/junit.xml

zip -qry wrapped.zip results
gzip <results/api/junit.xml >junit.xml.gzip
if ! grep -q 'define HAVE_LIBARCHIVE' "$top_builddir/config.h"; then
  refused wrapped.zip 'built without libarchive'
  mv junit.xml.gzip results/api/more.xml.gz
  refused results 'more.xml.gz: .*built without libarchive'
  exit 0
fi

(cd results && zip -qry ../bare.zip . && tar -cf ../bare.tar .)
LC_ALL=C.UTF-8 zip -qry0 stored.zip results
zip -qry -fz zip64.zip results
# Older zip programs cannot put a link into a stream.
zip -qry - results -x results/latest | cat >streamed.zip
zip -qry0 - results -x results/latest | cat >streamed-stored.zip
cp wrapped.zip commented.zip
seq 5000 | zip -qz commented.zip
tar -H gnu -cf gnu.tar results
tar -H pax -cf pax.tar results
for archive in *.zip *.tar; do
  same folder.json "$archive"
done
for program in gzip xz zstd; do
  "$program" <pax.tar >"tar.$program"
  "$program" <results/api/junit.xml >"junit.xml.$program"
  same folder.json "tar.$program"
  same file.json "junit.xml.$program"
done

zip -qry -P secret encrypted.zip results
refused encrypted.zip 'encrypted.zip: cannot be unpacked'

# The last bytes of zstd's output are its checksum.
(head -c -4 tar.zstd && printf 'sum!') >damaged.zstd
refused damaged.zstd 'damaged.zstd: cannot be unpacked'

# Nothing is extracted, wherever a name points.
mkdir inside
tar -P -cf outside.tar --transform 's,^results,../escaped,' results
(cd inside && "$TESTODELTA" save ../outside.tar >../out)
if [ -e escaped ] || [ -n "$(ls -A inside)" ]; then
  fail "something was extracted"
fi
