#!/bin/sh
# The shells complete verbs, flags and their values.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

completion=$top_srcdir/bindings/cli/completion

# The last word is the one being typed. Each writes what it offers to `out`, one on a line.
in_bash() {
  # shellcheck disable=SC2016 # It is for the inner shell.
  bash -c '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _testodelta
    printf "%s\n" "${COMPREPLY[@]}"' "$completion/testodelta" "$TESTODELTA" "$@" >out
}

# Without a terminal there is no completion system, so its three functions only print.
in_zsh() {
  # shellcheck disable=SC2016
  zsh -fc '_describe() { print -rl -- ${${(P)2}%%:*} }; compadd() { print -rl -- $@ }; _files() { }
    words=("$@"); CURRENT=$#; PREFIX=$words[-1]; () { . $1 } $0' \
    "$completion/_testodelta" "$TESTODELTA" "$@" >out
}

offers() {
  grep -qxe "$1" out || fail "$shell does not offer $1: $(cat out)"
}

for shell in bash zsh; do
  command -v $shell >/dev/null || exit 77
  in_$shell s
  offers show
  offers save
  in_$shell diff --
  offers --subset
  offers --output
  offers --exit-status
  in_$shell show --
  offers --retries
  lacks out --subset
  in_$shell diff --format ''
  offers markdown
  offers github
  in_$shell show --input-format j
  offers junit
  in_$shell diff base
  lacks out -
done
