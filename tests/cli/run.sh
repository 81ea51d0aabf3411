#!/bin/sh
# `run` starts a command as a shell would, and judges by its exit status and its fresh results.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

echo '<testsuite><testcase name="adds"/><testcase name="subtracts"/></testsuite>' >green.xml

run 0 run green.xml new.xml -- cp green.xml new.xml
has out PASS
run 3 run green.xml new.xml -- sh -c 'cp green.xml new.xml; exit 7'
has out 'status 7'
run 3 run green.xml new.xml -- sh -c 'cp green.xml new.xml; kill -KILL $$'
has out 'status 137'
has err 'sh was killed by signal 9'

# Results from before a command that failed say nothing about it.
run 3 run green.xml new.xml -- false
has out 'executed no test'
run 3 run green.xml absent.xml -- false
refuses absent.xml run green.xml absent.xml -- true
# A build tool that found nothing to do leaves them as they are.
run 0 run green.xml new.xml -- true

# There is no shell in between, and the streams and flags after -- are the command's.
# shellcheck disable=SC2016
echo typed | run 0 run -o report.txt green.xml new.xml -- \
  sh -c 'cat; printf "%s\n" "$@"; echo trouble >&2' - '$HOME;*' --subset --
printf '%s\n' typed "\$HOME;*" --subset -- | cmp - out
has err trouble
has report.txt PASS
run 0 run green.xml new.xml -- sh -c 'yes | head -n 1'
is_empty err

refuses 'needs a command' run green.xml new.xml
refuses 'needs a command' run green.xml new.xml --
refuses 'takes two paths' run green.xml -- true
refuses 'does not take --exit-status' run --exit-status 0 green.xml new.xml -- true
refuses 'cannot run no-such-program' run green.xml new.xml -- no-such-program
refuses missing run --policy missing green.xml new.xml -- touch started
[ ! -e started ] || fail "the command ran in spite of a mistake in the arguments"

# A cancelled job reaches the tests, which may clean up, and gives no verdict.
cat >waits.sh <<'END'
trap 'echo cleaned >cleaned; cp green.xml new.xml; exit 0' TERM
echo >ready
for _ in $(seq 600); do sleep 0.1; done
END
mkfifo ready
"$TESTODELTA" run green.xml new.xml -- sh waits.sh >out 2>err &
cat ready >/dev/null
kill -TERM $!
code=0
wait $! || code=$?
[ "$code" = 143 ] || fail "a cancelled run exits with $code"
has cleaned cleaned
is_empty out
