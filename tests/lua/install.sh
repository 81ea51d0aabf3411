#!/bin/sh
# Too slow for make check: installs the committed sources by make install and as a rock, and uses
# each from outside the tree. Run it from the top folder of a git checkout.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix
mkdir "$scratch/source"
git archive HEAD | tar -x -C "$scratch/source"
cp -R tests/data/sample "$scratch/outside"
cd "$scratch"
unset LD_LIBRARY_PATH LUA_CPATH_5_2 LUA_CPATH_5_3 LUA_CPATH_5_4

quietly() {
  "$@" >"$scratch/log" 2>&1 || {
    cat "$scratch/log"
    exit 1
  }
}

cat >outside/snippet.lua <<'END'
local report = assert(require("testodelta").compare("baseline", "current"))
io.write(report:render("json"))
END

# try FOLDER: on each Lua, the module under it must render what the command does.
try() {
  for pair in 5.1:lua5.1 5.1:luajit 5.4:lua5.4; do
    module=$1/lib/lua/${pair%:*}/testodelta.so
    (cd outside && LUA_CPATH="${module%/*}/?.so" "${pair#*:}" snippet.lua) >actual
    cmp expected actual
    readelf -d "$module" >dynamic
    if grep 'NEEDED.*lua' dynamic; then exit 1; fi
    echo "ok ${pair#*:} with ${module#"$scratch"/}"
  done
}

quietly autoreconf --install source
mkdir build
(cd build && quietly ../source/configure --prefix="$prefix" --disable-static --with-lua)
quietly make -C build -j "$(getconf _NPROCESSORS_ONLN)" install
# Nothing that was installed may depend on the build.
mv build moved
(cd outside && "$prefix/bin/testodelta" diff --format json baseline current) >expected || [ $? = 1 ]
grep -q newly_failing expected
try "$prefix"

for version in 5.1 5.4; do
  (cd source/bindings/lua && quietly luarocks --lua-version $version --tree "$scratch/rocks" \
    make TESTODELTA_DIR="$prefix")
done
try "$scratch/rocks"

mv moved build
quietly make -C build uninstall
if find "$prefix" ! -type d | grep .; then exit 1; fi
echo "ok uninstall"
