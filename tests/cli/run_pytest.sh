#!/bin/sh
# `run` with a real pytest, through the ways in which a suite can end early.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

for python in python3 /usr/bin/python3 ''; do
  [ -n "$python" ] || exit 77
  if $python -c 'import pytest' 2>/dev/null; then break; fi
done
export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 PYTHONDONTWRITEBYTECODE=1

# suite STATEMENT: forty tests, of which the last but one does that.
suite() {
  {
    echo 'import os, pytest'
    seq 38 | sed 's/.*/def test_&(): pass/'
    echo "def test_odd(): $1"
    echo 'def test_last(): pass'
  } >test_shop.py
}

# gate CODE BASELINE [FLAG]...
gate() {
  code=$1 baseline=$2
  shift 2
  run "$code" run -o report "$baseline" junit.xml -- "$python" -m pytest -q --junitxml=junit.xml "$@"
}

suite pass
$python -m pytest -q --junitxml=green.xml >out
gate 0 green.xml
has out '40 passed'

# Each of these leaves the green file of the run before.
for ending in 'os.abort()' 'os.kill(os.getpid(), 9)'; do
  suite "$ending"
  gate 3 green.xml
  has report 'exit'
done
suite 'pytest.exit("stopped", 2)'
gate 1 green.xml
has report 'cut short'

suite 'assert 1 == 2'
gate 1 green.xml
cp junit.xml red.xml
gate 0 red.xml
gate 3 red.xml -x
has report test_last

# An old failure does not hide a teardown that has begun to fail.
cat >conftest.py <<'END'
import pytest
@pytest.fixture(autouse=True)
def door(request):
    yield
    assert request.node.name != "test_odd"
END
gate 3 red.xml
has report 'failed on teardown'
rm conftest.py

# A deleted test needs a runner that vouches for the run, or a line in the policy.
sed '/test_last/d' test_shop.py >shorter && mv shorter test_shop.py
gate 3 red.xml
{ echo '{' && grep -o '"removed_tests": .*\]' report && echo '}'; } >policy.json
run 0 diff --exit-status 1 --policy policy.json red.xml junit.xml
suite pass
sed '/test_last/d' test_shop.py >shorter && mv shorter test_shop.py
gate 0 green.xml
