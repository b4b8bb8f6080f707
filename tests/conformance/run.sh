#!/bin/sh
# Runs the protobuf project's conformance suite and asserts how many tests passed, since the runner
# itself is content with a testee that skips them all. COUNT is that of versions 35.1 and 36.2 by default.
# usage: run.sh RUNNER TESTEE [COUNT]
set -eu
if [ $# -lt 2 ]; then
  echo "usage: $0 RUNNER TESTEE [COUNT]" >&2
  exit 2
fi
runner=$1 testee=$2 expected=${3:-1414}

if [ -z "$runner" ]; then
  echo "skipped: no runner was given (-Dconformance_runner=PATH)"
  exit 77
fi

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
if ! "$runner" --enforce_recommended --output_dir "$folder" "$testee" > "$folder/log" 2>&1; then
  cat "$folder/log"
  exit 1
fi
grep 'CONFORMANCE SUITE' "$folder/log" || true
passed=$(awk '/^CONFORMANCE SUITE PASSED:/ { sum += $4 } END { print sum + 0 }' "$folder/log")
if [ "$passed" -ne "$expected" ]; then
  echo "$passed conformance tests passed, where $expected should" >&2
  exit 1
fi
echo "$passed conformance tests passed"
