#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
# Builds the fuzzer in build-fuzz/, and runs each target that long (60 s) under ASan and UBSan,
# JOBS at a time (1). A finding lands in build-fuzz/findings/; once it is fixed, a small one goes
# to tests/fuzz/findings/, which make check replays.
set -euo pipefail
cd "$(dirname "$0")/../.."
top=$PWD

seconds=${1:-60}
targets=("${@:2}")
[ ${#targets[@]} != 0 ] || targets=(json xml csv lines recognition archives saved policies timestamps)

build() {
  ./bootstrap need clang libclang-rt-dev xz-utils zip zstd
  [ -x configure ] || autoreconf --install
  mkdir -p build-fuzz
  cd build-fuzz
  [ -f Makefile ] || ../configure --quiet --disable-shared --without-python --without-lua CC=clang \
    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
  make -j "$(nproc)" testodelta tests/fuzz/fuzzer >make.log
}

# seed TARGET FILE: the name keeps files of the same name apart.
seed() {
  cp "$2" "seeds/$1/$(cksum <"$2" | tr ' ' -)"
}

seed_from_fixtures() {
  local file
  while read -r file; do
    seed recognition "$file"
    case $file in
    *.xml | *.trx) seed xml "$file" ;;
    *.json | *.ndjson) seed json "$file" ;;&
    *.jtl) seed xml "$file" ;;&
    *.csv | *.jtl) seed csv "$file" ;;
    *.tap | *.txt | *.log | *.jsonl | *.ndjson | */go*) seed lines "$file" ;;
    esac
    if ./testodelta save -o saved.json "$file" 2>/dev/null; then seed saved saved.json; fi
  done < <(find "$top/tests/data" -type f -size -33k)
}

seed_archives() (
  into=$PWD/seeds/archives
  cd "$top/tests/data/sample"
  zip -qr "$into/deflated.zip" current
  zip -qr0 -fz "$into/stored.zip" current
  zip -qr - current | cat >"$into/streamed.zip"
  for format in gnu pax; do tar -b1 -H "$format" -cf "$into/$format.tar" current; done
  for tool in gzip xz zstd; do
    "$tool" <"$into/gnu.tar" >"$into/tar.$tool"
    "$tool" <current/api/junit.xml >"$into/xml.$tool"
  done
  tar -b1 -C "$into" -cf "$into/nested.tar" tar.gzip stored.zip
)

# Words for the fuzzer to splice in: the short string literals of the readers.
write_dictionary() {
  cat "$top"/lib/{formats,syntax}/*.c "$top"/lib/policy/*.c |
    grep -oE '"[A-Za-z0-9_@.:#%(-]{2,32}"' | sort -u >words.dict
  printf '"%s"\n' '<![CDATA[' ']]>' '&#27;' '\\u0000' '\\ud83d' '1e308' '9007199254740992' \
    '\xef\xbb\xbf' '\xff\xfe' >>words.dict
}

fuzz() {
  mkdir -p "corpus/$1"
  if FUZZ_TARGET=$1 nice tests/fuzz/fuzzer -max_total_time="$seconds" -max_len=16384 -timeout=20 \
    -malloc_limit_mb=8192 -dict=words.dict -artifact_prefix="findings/$1-" "corpus/$1" "seeds/$1" \
    >"$1.log" 2>&1; then
    echo "$1: $(grep DONE "$1.log")"
  else
    echo "$1: FAILED, see build-fuzz/$1.log" | tee -a failures
  fi
}

build
rm -rf seeds failures
mkdir -p findings seeds/{json,xml,csv,lines,recognition,archives,saved}
cp -R "$top/tests/fuzz/seeds" .
seed_from_fixtures
seed_archives
write_dictionary
for target in "${targets[@]}"; do
  while [ "$(jobs -rp | wc -l)" -ge "${JOBS:-1}" ]; do wait -n; done
  fuzz "$target" &
done
wait
[ ! -e failures ]
