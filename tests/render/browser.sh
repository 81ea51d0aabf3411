#!/bin/sh
# Opens a long HTML report in a narrow window of headless Chromium.
browser=$(command -v chromium || command -v chromium-browser) || exit 77
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

"$browser" --version >/dev/null 2>&1 || exit 77
echo '<testsuite><testcase name="old"/></testsuite>' >baseline.xml
{
  echo '<testsuite>'
  seq 0 4999 | sed 's|.*|<testcase name="case_&"><error message="refused after & ms"/></testcase>|'
  echo '<testcase name="z &lt;/script>&lt;!-- &lt;b>bold&lt;/b> &amp;amp; &quot;q&quot;"/>'
  echo '</testsuite>'
} >current.xml
run 1 diff --format html baseline.xml current.xml
has out "default-src 'none'"
{ cat out && echo '<script>' && cat "$top_srcdir/tests/render/browser.js" && echo '</script>'; } \
  >report.html

set -- --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
  --disable-component-update --disable-sync --user-data-dir="$PWD/profile" --window-size=500,800
[ "$(id -u)" != 0 ] || set -- "$@" --no-sandbox
"$browser" "$@" --dump-dom "file://$PWD/report.html" 2>browser.log | grep '<title>' >title
has title '<title>all is well'
