#!/bin/sh
# The header has the package's version, and needs nothing else to compile as C99 or as C++.
# shellcheck source=tests/abi/common.sh
. "${top_srcdir:?}/tests/abi/common.sh"

sed -n 's/^AC_INIT([^,]*, *\[\([^]]*\)\].*/\1/p' "$top_srcdir/configure.ac" >package-version
sed -n 's/^#define TESTODELTA_VERSION_[A-Z]* //p' "$header" | paste -s -d . - >header-version
same_lines package-version header-version

grep '^ *# *include' "$header" | grep -vE '<std(bool|def|int)\.h>' |
  expect_none "the header includes more than the compiler's own"

cat >client.c <<'END'
#include <testodelta.h>
#include <testodelta.h>

const char *version(void)
{
    return testodelta_version();
}
END

compile() {
  "$@" -Wall -Wextra -pedantic-errors -Wundef -Werror -I"$top_srcdir/include" -c client.c
  nm -u client.o | grep -q ' testodelta_version$' || fail "$* does not call the C function"
}

# shellcheck disable=SC2086 # A compiler may be several words.
compile $CC -std=c99 -Wstrict-prototypes
command -v "${CXX%% *}" >/dev/null || skip "there is no C++ compiler"
# shellcheck disable=SC2086
compile $CXX -x c++ -std=c++11
