#!/bin/sh
# Usage: same_output.sh COMMAND OTHER_COMMAND...
# Two builds of the command must write the same bytes for every fixture, in every format.
set -eu
data=$(cd "$(dirname "$0")/../data" && pwd)
reference=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Enough noisy samples to reach every statistic. awk's own random numbers differ between awks.
samples() {
  awk -v state="$1" -v slower="$2" 'BEGIN {
    print "timeStamp,elapsed,label,responseCode,success"
    for (i = 0; i < 9000; i++) {
      state = state * 16807 % 2147483647
      fails = state % 97 < slower
      printf "17700%08d,%d,page %d,%d,%s\n", i * 13, 20 + slower * 2e7 / (state % 1e6 + 2e4), i % 4,
        fails ? 503 : 200, fails ? "false" : "true"
    }
  }'
}

mkdir "$scratch/nights"
for night in 11 12 13 14 15 16 17 18 19 20 21 22; do
  samples "$night" "1.$night" | "$reference" save --id "$night" -o "$scratch/nights/$night.json" -
done
samples 7 1 >"$scratch/baseline.jtl"
samples 8 1.4 >"$scratch/current.jtl"

# describe COMMAND...: everything that it says, on standard output.
describe() {
  all='--also json=/dev/stdout --also markdown=/dev/stdout --also html=/dev/stdout'
  all="$all --also junit=/dev/stdout --also github=/dev/stdout"
  previous=$data/sample/baseline
  # shellcheck disable=SC2086 # The flags are a list of words.
  {
    for path in "$data"/sample/current "$data"/*/*/*.* "$scratch"/*.jtl; do
      # A cross build has neither libarchive nor the encodings of its glibc.
      case $path in *.gz | *.zip | *.tar* | */binary.log) continue ;; esac
      echo "$path"
      "$@" save "$path" || echo "exit $?"
      "$@" show --format json "$path" || echo "exit $?"
      "$@" diff $all "$previous" "$path" || echo "exit $?"
      previous=$path
    done
    "$@" diff $all --history "$scratch/nights" "$scratch"/*.jtl || echo "exit $?"
    for format in text json html; do "$@" history --format $format "$scratch/nights"; done
  } 2>&1 | cat
}

describe "$reference" >"$scratch/expected"
describe "$@" >"$scratch/actual"
grep -q '"verdict": "fail"' "$scratch/expected"
diff "$scratch/expected" "$scratch/actual" | head -n 40 | cut -c 1-300
cmp "$scratch/expected" "$scratch/actual"
echo "$(wc -c <"$scratch/actual") bytes of output are the same"
