#!/bin/sh
# Exit codes, and errors that leave standard output empty.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

run 1 diff baseline current
has out FAIL
is_empty err
run 0 diff current current
has out PASS
cp -R baseline/unit unit-only
run 3 diff baseline unit-only
has out INCONCLUSIVE
run 0 show current
has out '2 junit files'
run 0 --help
has out 'Usage: testodelta'
run 0 diff --help
has out 'Usage: testodelta'
run 0 help diff
has out 'Usage: testodelta diff'
run 0 --version
has out 'testodelta 1.'
run 2 formats results.xml
run 0 formats
has out 'JUnit XML'

refuses 'the first argument must be'
refuses 'the first argument must be' baseline current
refuses 'diff takes two paths' diff baseline
refuses 'diff takes two paths' diff baseline current current
refuses 'show takes at least one path' show
refuses 'cannot make sense of --nonsense' diff --nonsense baseline current
refuses 'cannot make sense of -x' diff -xy baseline current
refuses '--format needs a value' diff baseline current --format
refuses 'there is no format "pdf"' diff --format pdf baseline current
refuses 'cannot be rendered as junit' show --format junit current
refuses 'show does not take --subset' show --subset current
refuses 'show does not take --output' show -o out.txt current
refuses 'diff does not take --test' diff --test cart baseline current
refuses '--subset takes no value' diff --subset=no baseline current
refuses 'cannot make sense of --secrte;' diff --secrte=hunter2 baseline current
refuses '--store needs a value' diff --store '' current
refuses 'one of the paths is empty' diff '' current
refuses 'takes a whole number' diff --threads -1 baseline current
refuses 1024 diff --max-markdown-bytes 10 baseline current
refuses 'NAME=NUMBER' diff --metric coverage baseline current
refuses 'auto, always or never' diff --color red baseline current
refuses missing diff baseline missing
lacks err 'make a baseline'
refuses 'make a baseline' diff missing current
echo hello >notes.txt
refuses 'testodelta formats' show notes.txt
refuses 'testodelta-formats(5)' show --input-format pdf current
refuses missing diff --policy missing baseline current
refuses missing diff --history missing baseline current

run 2 diff "--$(printf 'a\033[31m')" baseline current
lacks err "$(printf '\033')"

echo '{"totalRequests": 1}' >load.json
refuses 'load run' diff baseline load.json
head -c 200 current/api/junit.xml >cut.xml
mv cut.xml current/api/junit.xml
refuses api/junit.xml diff baseline current
refuses api/junit.xml save current
