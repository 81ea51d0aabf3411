#!/bin/sh
# The commands in a report run just the newly failing tests. Tools that are absent are left out.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

RAN=$PWD/ran
export RAN
tried=

# reruns BASELINE CURRENT NAME...: the report's commands run the tests that log these names.
reruns() {
  run 1 diff --format json "$1" "$2"
  shift 2
  python3 -c 'import json; print(*json.load(open("out"))["reruns"], sep="\n")' >rerun.sh
  lacks rerun.sh '##vso['
  : >"$RAN"
  BROKEN=1 sh rerun.sh >rerun.log 2>&1 || true
  [ "$(sort "$RAN")" = "$(printf '%s\n' "$@" | sort)" ] ||
    fail "$(cat rerun.sh) ran $(cat "$RAN" rerun.log)"
  tried=yes
}

have() {
  command -v "$1" >/dev/null
}

have python3 || exit 77

if have pytest; then
  mkdir -p tests/v1.2
  cat >tests/v1.2/test_cart.py <<'END'
import os, pytest

def note(name, fails):
    print(name, file=open(os.environ["RAN"], "a"))
    assert not (fails and os.environ.get("BROKEN"))

@pytest.mark.parametrize("x", ["it's \"a\" $HOME", "[a.b]*::c", "##vso[x]", "ok"])
def test_add(x):
    note(x, x != "ok")

class TestGuest:
    class TestInner:
        def test_pay(self):
            note("pay", True)

        def test_pay_twice(self):
            note("twice", False)
END
  pytest -q --junitxml=before.xml tests >/dev/null
  BROKEN=1 pytest -q --junitxml=after.xml tests >/dev/null || true
  reruns before.xml after.xml "it's \"a\" \$HOME" '[a.b]*::c' '##vso[x]' pay
  run 1 diff --secret HOME before.xml after.xml
  grep -Eq 'test_cart.py::test_add( |$)' out || fail "the secret's test is not rerun whole"

  printf 'import pytest\ndef test_stop():\n    pytest.exit("stop")\n' >test_stop.py
  pytest -q --junitxml=after.xml test_stop.py >/dev/null || true
  run 1 diff before.xml after.xml
  lacks out 'To run them again'
  echo 'import absent_module' >test_stop.py
  pytest -q --junitxml=after.xml test_stop.py >/dev/null || true
  run 1 diff before.xml after.xml
  has out 'pytest test_stop.py'
fi

if have go; then
  printf 'module example.com/shop\n\ngo 1.18\n' >go.mod
  cat >shop_test.go <<'END'
package shop

import (
	"os"
	"testing"
)

func note(t *testing.T, name string, fails bool) {
	log, _ := os.OpenFile(os.Getenv("RAN"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	log.WriteString(name + "\n")
	if fails && os.Getenv("BROKEN") != "" {
		t.Error("broken")
	}
}

func TestPay(t *testing.T)      { note(t, "pay", true) }
func TestPayTwice(t *testing.T) { note(t, "twice", false) }
func TestAdd(t *testing.T) {
	for name, fails := range map[string]bool{
		"it's a": true, "a.b": true, "axb": false, "[x|y](*": true, "GET /a/b": true, "x": false,
	} {
		t.Run(name, func(t *testing.T) { note(t, name, fails) })
	}
}
END
  GOCACHE=${GOCACHE:-$PWD/go-cache}
  export GOCACHE
  go test -json . >before.json
  BROKEN=1 go test -json . >after.json || true
  reruns before.json after.json pay "it's a" a.b '[x|y](*' 'GET /a/b'
  run 1 diff --secret "it's" before.json after.json
  has out '^TestAdd$|'
fi

cat >shop.cc <<'END'
#include <cstdlib>
#include <fstream>
#include <gtest/gtest.h>

static void note(const std::string &name, bool fails)
{
    std::ofstream(std::getenv("RAN"), std::ios::app) << name << "\n";
    EXPECT_FALSE(fails && std::getenv("BROKEN"));
}

TEST(Cart, Pay) { note("pay", true); }
TEST(Cart, PayTwice) { note("twice", false); }
class Rows : public testing::TestWithParam<int> {};
TEST_P(Rows, Add) { note(std::to_string(GetParam()), GetParam() == 1); }
INSTANTIATE_TEST_SUITE_P(All, Rows, testing::Range(0, 12));
END
if c++ -o shop shop.cc -lgtest_main -lgtest -pthread 2>/dev/null; then
  TEST_PROGRAM=./shop
  export TEST_PROGRAM
  ./shop --gtest_output=xml:before.xml >/dev/null
  BROKEN=1 ./shop --gtest_output=xml:after.xml >/dev/null || true
  reruns before.xml after.xml pay 1
  sed 's|</testsuite>|<error message="set-up"/>&|' before.xml >after.xml
  run 1 diff before.xml after.xml
  lacks out 'To run them again'
fi

if have ctest; then
  cat >note.sh <<'END'
printf '%s\n' "$1" >>"$RAN"
[ -z "$BROKEN" ] || [ "$2" = passes ]
END
  cat >CTestTestfile.cmake <<'END'
add_test([=[it's "a" $b]=] sh note.sh quotes fails)
add_test([=[a.b]=] sh note.sh dot fails)
add_test([=[axb]=] sh note.sh axb passes)
add_test([=[a.b.c]=] sh note.sh longer passes)
add_test([=[[x|y](*+?)\^]=] sh note.sh regex fails)
END
  ctest --output-junit before.xml >/dev/null
  BROKEN=1 ctest --output-junit after.xml >/dev/null 2>&1 || true
  reruns before.xml after.xml quotes dot regex
fi

[ "$tried" ] || exit 77
