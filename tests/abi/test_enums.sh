#!/bin/sh
# Each enum counts up from 0, and its name function gives each constant's last words and no more.
# shellcheck source=tests/abi/common.sh
. "${top_srcdir:?}/tests/abi/common.sh"

header_constants >constants
[ "$(wc -l <constants)" -eq "$(grep -c '^ *TESTODELTA_[A-Z_]* *=' "$header")" ] ||
  fail "not every constant has an explicit value on a line of its own"

# A constant is TESTODELTA_, a word for its enum, and its name. TESTODELTA_OK has no such word.
awk '
  function end_enum() {
    if (type == "")
      return
    printf "show(\"%s\", %d, %s_name(%d));\n", type, count, type, count
    print type, count, "NULL" > "expected"
  }
  BEGIN {
    print "#include <stdio.h>\n#include <testodelta.h>"
    print "static void show(const char *type, int value, const char *name)"
    print "{ printf(\"%s %d %s\\n\", type, value, name ? name : \"NULL\"); }"
    print "int main(void) {"
  }
  $1 != type { end_enum(); type = $1; count = 0 }
  {
    name = tolower($2)
    sub(/^testodelta_([a-z]+_)?/, "", name)
    printf "show(\"%s\", %s, %s_name(%s));\n", type, $2, type, $2
    print type, count++, name > "expected"
  }
  END { end_enum(); print "return 0; }" }
' constants >names.c

build_program names names.c
./names >printed
same_lines expected printed
