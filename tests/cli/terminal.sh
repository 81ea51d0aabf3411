#!/bin/sh
# Colour and progress, which are for terminals only.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

escape=$(printf '\033')
run 1 diff baseline current
lacks out "$escape"
run 1 diff --color always --also text=plain.txt baseline current
has out "$escape"
lacks plain.txt "$escape"

script -qec true /dev/null </dev/null >/dev/null 2>&1 || exit 77
export TERM=xterm SHELL=/bin/sh

# on_terminal BEFORE AFTER: runs the command between those two pieces of a shell line.
on_terminal() {
  script -qec "$1 \"\$TESTODELTA\" $2" /dev/null </dev/null >screen
}

on_terminal '' 'diff current current'
has screen "${escape}[32mPASS"
lacks screen reading:
on_terminal NO_COLOR= 'show current'
has screen "$escape"
on_terminal 'NO_COLOR=1' 'diff --color always current current'
has screen "$escape"
for setting in NO_COLOR=1 TERM=dumb; do
  on_terminal "$setting" 'diff current current'
  lacks screen "$escape"
done
on_terminal '' 'diff --color never current current'
lacks screen "$escape"
on_terminal '' 'diff -o report.txt current current'
lacks report.txt "$escape"

# The command has started by the time that it has taken more than a pipe holds.
cat >slowly <<'END'
echo '<testsuite>'
seq 50000 | sed 's|.*|<testcase name="a&"/>|'
sleep 1
seq 50000 | sed 's|.*|<testcase name="b&"/>|'
echo '</testsuite>'
END
on_terminal 'sh slowly |' 'show - >out'
has screen 'reading: '
has out 100,000
lacks out reading:
on_terminal 'sh slowly |' 'show - 2>err'
is_empty err
