#!/bin/sh
# Runs the shell steps of each recipe in testodelta-ci(7) through a month of a small git repository.
# What a CI system does around them is done here: a fresh clone, and a cache that only main writes.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

for tool in git make curl; do
  command -v $tool >/dev/null || { echo "SKIP: there is no $tool" && exit 77; }
done

awk -f "$top_srcdir/tests/man/examples.awk" "$top_srcdir/man/testodelta-ci.7" >recipes
[ "$(xargs <recipes)" = "github.yml matrix.yml gitlab.yml Jenkinsfile" ] ||
  fail "a recipe is not run: $(cat recipes)"
if command -v actionlint >/dev/null; then
  actionlint github.yml matrix.yml
else
  echo "there is no actionlint, so the workflows are not linted"
fi

# A step is what is indented under "run: |", "- |" or "sh '''". RECIPE.1 gets the first, and so on.
# shellcheck disable=SC2016
xargs awk '
  FNR == 1 { steps = 0 }
  { match($0, /^ */); indent = RLENGTH }
  starts { step_indent = indent; starts = 0 }
  step_indent && indent < step_indent { step_indent = 0 }
  step_indent { print > (FILENAME "." steps) }
  /(run: \||- \||sh ...)$/ { starts = 1; steps++ }
' <recipes

printf '#!/bin/sh\nexec "%s" "$@"\n' "$TESTODELTA" >download
export TESTODELTA_URL="file://$scratch/download" GITHUB_STEP_SUMMARY="$scratch/summary.md"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 CI_DEFAULT_BRANCH=main
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.com
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.com
# With one date for all commits, only their ancestry can order them.
export GIT_AUTHOR_DATE=2026-03-01T12:00:00Z GIT_COMMITTER_DATE=2026-03-01T12:00:00Z
unset MAKEFLAGS MAKELEVEL MFLAGS

# Each file in tests/ is a test, which fails with the file's text if it has any. With a file named
# fail-fast, the first failure ends the run. FLAKE names a test that times out.
new_repository() {
  rm -rf origin caches
  git init -q -b main origin
  mkdir origin/tests caches
  printf 'test:\n\t@sh runner.sh\n' >origin/Makefile
  cat >origin/runner.sh <<'END'
mkdir -p results
exec >results/junit.xml
echo '<testsuite name="shop">'
status=0
for file in tests/*; do
  case ${SHARD-}:$file in 1:*[02468] | 2:*[13579]) continue ;; esac
  read -r message <"$file"
  [ "$file" != "tests/${FLAKE-}" ] || message='timed out'
  echo "<testcase classname='shop' name='${file#*/}'>"
  [ -z "$message" ] || { echo "<failure message='$message'/>" && status=1; }
  echo '</testcase>'
  [ $status = 0 ] || [ ! -e fail-fast ] || break
done
echo '</testsuite>'
exit $status
END
  add_tests 10 39
}

add_tests() {
  for number in $(seq "$1" "$2"); do : >"origin/tests/t$number"; done
}

in_origin() {
  git -C origin "$@"
}

commit() {
  in_origin add -A
  in_origin commit -q --allow-empty -m "day $day on $(in_origin branch --show-current)"
}

# step N: runs a shell step of the recipe in the clone, as CI systems do, and keeps its exit status.
step() {
  code=0
  (cd clone && sh -e "../$recipe.$1") >log 2>&1 || code=$?
}

# build CODE BRANCH: the build must exit with CODE.
build() {
  export GITHUB_REF="refs/heads/$2" BRANCH_NAME="$2" CI_COMMIT_BRANCH="$2"
  rm -rf clone "$GITHUB_STEP_SUMMARY"
  git clone -q --depth "$depth" --branch "$2" "file://$scratch/origin" clone
  [ ! -d caches/store ] || cp -R caches/store clone/.testodelta
  if [ "$recipe" = matrix.yml ]; then build_shards; else step 1; fi
  [ "$code" = "$1" ] || fail "$recipe, day $day: $2 exits with $code, not $1: $(cat log)"
  if [ "$2" = main ]; then
    rm -rf caches/store
    cp -R clone/.testodelta caches/store
  elif [ -d clone/.testodelta ]; then
    diff -r caches/store clone/.testodelta || fail "$recipe, day $day: $2 has changed the store"
  fi
}

build_shards() {
  mkdir clone/shards
  for shard in $shards; do
    SHARD=$shard step 1
    [ "$code" = 0 ] || fail "day $day: shard $shard exits with $code: $(cat log)"
    mv clone/shard-*.json clone/shards
    unset SHARD
  done
  step 2
}

# has_baseline COMMIT
has_baseline() {
  grep -q "Baseline.*$(in_origin rev-parse --short=7 "$1")" log ||
    fail "$recipe, day $day: the baseline is not $1: $(cat log)"
  lacks log "its latest run"
}

# merged BRANCH...: makes the branch `merge` of main and these, as for a pull request or a queue.
merged() {
  in_origin checkout -q -B merge main
  for branch; do in_origin merge -q --no-ff -m merge "$branch"; done
  in_origin checkout -q main
}

# branch NAME COMMAND...: makes a branch of main with one commit.
branch() {
  in_origin checkout -q -b "$1"
  shift
  "$@"
  commit
  in_origin checkout -q main
}

break_test() {
  echo "$2" >"origin/tests/$1"
}

main_builds() {
  commit
  build "$1" main
}

first_builds() {
  case $day in
  1)
    break_test t39 'an old failure'
    main_builds 1
    has log "no baseline"
    ;;
  2)
    main_builds 0
    branch old add_tests 60 60
    ;;
  3)
    add_tests 39 49
    main_builds 0
    ;;
  *) main_builds 0 ;;
  esac
}

pull_requests() {
  case $day in
  6)
    build 0 old
    has_baseline old~1
    ;;
  7)
    # The latest commits of main are still being built.
    commit
    commit
    commit
    merged old
    build 0 merge
    has_baseline main~3
    main_builds 0
    ;;
  8)
    branch faulty break_test t20 'expected 90, got 0'
    merged faulty
    build 1 merge
    has log "expected 90, got 0"
    case $recipe in
    github.yml | matrix.yml) has "$GITHUB_STEP_SUMMARY" "expected 90, got 0" ;;
    *) has clone/gate.xml "expected 90, got 0" ;;
    esac
    ;;
  9)
    branch second add_tests 61 61
    merged old second
    build 0 merge
    has_baseline main
    ;;
  10)
    merged old
    depth=1
    build 0 merge
    has_baseline main
    depth=100
    ;;
  esac
}

# The third time that a test times out for one run, it is excused.
flaky_days() {
  case $day in
  11 | 13) export FLAKE=t15 && main_builds 1 ;;
  15) export FLAKE=t15 && main_builds 0 ;;
  *) main_builds 0 ;;
  esac
  unset FLAKE
}

red_main() {
  case $day in
  17)
    : >origin/fail-fast
    break_test t12 'no database'
    main_builds 1
    ;;
  18 | 19) main_builds 3 ;;
  20)
    branch untouched true
    build 3 untouched
    ;;
  21)
    rm origin/fail-fast
    main_builds 0
    lacks log "Added"
    ;;
  22)
    "$TESTODELTA" history caches/store >log
    has log "failing since $(in_origin rev-parse --short=7 main~3)"
    grep -q 'shop::t15.*3 flakes' log || fail "t15 is not flaky: $(cat log)"
    ;;
  esac
}

last_days() {
  case $day in
  23)
    rm origin/tests/t12
    main_builds 0
    ;;
  24)
    [ "$recipe" = matrix.yml ] || return 0
    shards=1
    main_builds 3
    main_builds 3
    shards='1 2'
    ;;
  26)
    # The same commit again, in another job of the matrix.
    [ "$recipe" = matrix.yml ] || return 0
    DB=sqlite
    build 0 main
    has log "no baseline"
    DB=postgres
    ;;
  28)
    rm -r caches/store
    build 0 second
    has log "no baseline"
    build 0 main
    ;;
  *)
    main_builds 0
    has_baseline main~1
    ;;
  esac
}

export DB=postgres
depth=100
shards='1 2'
while read -r recipe; do
  new_repository
  for day in $(seq 30); do
    case $day in
    [1-5]) first_builds ;;
    [6-9] | 10) pull_requests ;;
    1[1-6]) flaky_days ;;
    1[7-9] | 2[0-2]) red_main ;;
    *) last_days ;;
    esac
  done </dev/null
done <recipes
