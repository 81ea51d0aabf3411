#!/bin/sh
# Runs the manual's examples, each page's in a folder with the sample runs. The name of an example
# says what it is:
#   NAME.c              a program that succeeds and prints NAME.out
#   NAME.h              declarations that agree with the header
#   NAME.console        commands after "$ ", and what they print
# Anything else is a file for those to read, or a CI recipe, which tests/history/recipes.sh runs.
# shellcheck source=tests/abi/common.sh
. "${top_srcdir:?}/tests/abi/common.sh"

PATH=$top_builddir:$PATH
# The tutorial makes commits, whoever runs it and however their git is set up.
export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.org
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.org

check_program() {
  build_program program "$1"
  ./program >printed
  diff -u "${1%.c}.out" printed
}

# C11 allows a typedef to be repeated, if it says the same.
check_declarations() {
  $CC -std=c11 -fsyntax-only -include "$header" -x c "$1"
}

check_console() {
  : >expected
  awk '{
    is_command = continues || sub(/^\$ /, "")
    continues = is_command && /[\\|]$/
    print > (is_command ? "commands" : "expected")
  }' "$1"
  sh commands >printed 2>&1
  diff -u expected printed
}

grep -l '^\.\\" example:' "$top_srcdir"/man/*.[1-8] >pages
while read -r page; do
  mkdir "$scratch/${page##*/}"
  cd "$scratch/${page##*/}"
  cp -R "$top_srcdir"/tests/data/sample/* .
  chmod -R u+w .
  awk -f "$top_srcdir/tests/man/examples.awk" "$page" >examples
  while read -r example; do
    echo "${page##*/}: $example"
    case $example in
    *.c) check_program "$example" ;;
    *.h) check_declarations "$example" ;;
    *.console) check_console "$example" ;;
    esac </dev/null
  done <examples
done <pages
