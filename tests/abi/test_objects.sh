#!/bin/sh
# The library is a quiet guest in its host: it cannot end the process or print, keeps no global
# state, runs nothing when it is loaded, and claims only its own names.
# shellcheck source=tests/abi/common.sh
. "${top_srcdir:?}/tests/abi/common.sh"

case " $CFLAGS " in
*" -fsanitize"* | *" --coverage "* | *" -fprofile-"* | *" -flto"*)
  skip "these flags add to the objects, or defer making them"
  ;;
esac
library=$top_builddir/.libs/libtestodelta.a
[ -f "$library" ] || skip "this build has no static library"

nm -u "$library" | awk '$1 == "U" { print $2 }' | sort -u >imports
grep -qx malloc imports || fail "nm lists no imports"

# forbid COMPLAINT PATTERN: also in the spellings of _FORTIFY_SOURCE.
forbid() {
  grep -Ex "_*($2)(_chk)?" imports | expect_none "$1"
}

forbid "it can end the process" '(quick_)?[eE]xit|abort|assert.*|v?errx?|error|raise|kill'
forbid "it uses a standard stream" 'std(in|out|err)|v?printf|puts|putchar|perror|v?warnx?|getchar'
forbid "it changes the whole process" '(cxa_)?atexit|setlocale|signal|sigaction|setenv|chdir|umask'
forbid "it starts programs" 'system|popen|v?fork|exec[lv].*|posix_spawn.*'
forbid "these mean something else in a host with jansson or json-glib" \
  'json_object_(get|get_type|iter_next|equal)'

nm -g --defined-only "$library" | awk 'NF == 3 && $3 !~ /^tdi_/ { print $3 }' |
  grep -v '^__x86\.get_pc_thunk' >unprefixed
header_functions >header
same_lines header unprefixed

# Constant tables of pointers are in .data.rel.ro, which is read-only once it is loaded.
size -A "$library" | awk '
  / \(ex / { object = $1 }
  $1 ~ /^\.(t?data|t?bss|(pre)?init_array|fini_array|[cd]tors)/ && $1 !~ /^\.data\.rel\.ro/ &&
    $2 > 0 { print object, $1 }
' | expect_none "these are writable globals or constructors"
nm "$library" | grep ' C ' | expect_none "these are writable globals"
