#!/bin/sh
# Installs the package in each supported way, each into a fresh virtual environment with no index,
# and uses it from outside the checkout. It builds the library several times, so it is no part of
# `make check`. Run it from the top of a git checkout; the git URL sees only what is committed.
set -eu

top=$(pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH TESTODELTA_LIBRARY TESTODELTA_COMMAND LD_LIBRARY_PATH
export PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1

fail() {
  cat log >&2
  echo "install.sh: $*" >&2
  exit 1
}

quietly() {
  "$@" >"$work/log" 2>&1 || fail "failed: $*"
}

# Starts a check, with a fresh virtual environment.
check() {
  echo "install.sh: $1"
  quietly "${PYTHON:-python3}" -m venv --clear venv
}

# works_with FOLDER: the package gives the right verdict, with the library from under that folder.
works_with() {
  quietly venv/bin/python - "$top/tests/data/sample" "$(realpath "$1")" <<'END'
import json, pathlib, sys, testodelta
report = testodelta.compare(sys.argv[1] + "/baseline", sys.argv[1] + "/current")
assert json.loads(report.render("json"))["gate"]["verdict"] == "fail"
assert pathlib.Path(testodelta.__file__).with_name("py.typed").exists()
loaded = [line for line in open("/proc/self/maps") if "/libtestodelta.so" in line]
assert loaded and all(sys.argv[2] in line for line in loaded), loaded
END
  quietly venv/bin/python -m testodelta show "$top/tests/data/sample/current"
}

# backend HOOK: calls the backend as a build front end would.
backend() {
  quietly env PYTHONPATH="$top/bindings/python" venv/bin/python -c \
    "import build_backend; build_backend.$1('.')"
}

check "from a git URL"
quietly venv/bin/pip install "git+file://$top#subdirectory=bindings/python"
works_with venv

check "from a wheel, with no build tools"
quietly venv/bin/pip wheel "$top/bindings/python"
quietly env PATH=/nonexistent venv/bin/pip install ./testodelta-*.whl
works_with venv
quietly venv/bin/testodelta --version
# pytest comes from the system, and must find the plugin by its entry point.
echo 'def test_new(): assert False' >test_new.py
PYTHONPATH=$(echo venv/lib/python*/site-packages) /usr/bin/python3 -m pytest test_new.py \
  --testodelta-store=store >log 2>&1 && fail "a new failure passed"
grep -q '= testodelta =' log || fail "the plugin did not report"
quietly venv/bin/pip uninstall --yes testodelta
[ -z "$(find venv -name '*testodelta*')" ] || fail "uninstalling left files behind"

check "from an sdist, with no autotools"
backend build_sdist
mkdir broken
for tool in aclocal autoconf autoheader automake autoreconf libtoolize; do
  ln -s /bin/false "broken/$tool"
done
quietly env PATH="$work/broken:$PATH" venv/bin/pip install ./testodelta-*.tar.gz
works_with venv

check "a clear message when build tools are missing"
! PATH=/nonexistent venv/bin/pip install "$top/bindings/python" >log 2>&1 || fail "it installed"
grep -q 'these programs are missing: make' log || fail "the programs are not named"
! PKG_CONFIG_LIBDIR=/nonexistent venv/bin/pip install ./testodelta-*.tar.gz >log 2>&1 ||
  fail "it installed"
grep -q 'apt-get install' log || fail "there is no advice"

check "by make install"
tar -xzf testodelta-*.tar.gz
quietly sh -c "cd testodelta-*/library &&
  ./configure --prefix='$work/system' --disable-static --without-lua PYTHON='$work/venv/bin/python' &&
  make -j $(getconf _NPROCESSORS_ONLN) install"
(
  PYTHONPATH=$(dirname "$(find "$work/system" -path '*-packages/testodelta')")
  export PYTHONPATH
  works_with system
)

check "against a system copy"
quietly venv/bin/pip install --config-settings library=system "$top/bindings/python"
export LD_LIBRARY_PATH="$work/system/lib" PATH="$work/system/bin:$PATH"
works_with system
