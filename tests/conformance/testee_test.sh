#!/bin/sh
# Keeps the testee working where there is no runner: it rewrites, refuses and skips.
# usage: testee_test.sh TESTEE
set -eu
testee=$1

# A request with two bytes of payload, and the output format; all are given as octal escapes.
answer_to() {
  printf '\070\0\0\0\012\002%b\030%b\042\060protobuf_test_messages.proto3.TestAllTypesProto3' \
    "$1" "$2" | "$testee" | od -An -tx1 | tr -d ' \n'
}

expect() {
  # shellcheck disable=SC2254  # it is a pattern
  case $2 in
    $3) ;;
    *) echo "$1: got $2, expected $3" >&2 && exit 1 ;;
  esac
}

expect "a bool of 2 is written as 1" "$(answer_to '\0150\0002' '\0001')" '040000001a026801'
expect "a cut-off number is a parse error" "$(answer_to '\0010\0200' '\0001')" '??0000000a*'
expect "JSON is skipped" "$(answer_to '\0010\0001' '\0002')" '??0000002a*'
