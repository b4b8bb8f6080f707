#!/bin/sh
# Reads the log that recorder.c printed with release 1.1, and the one that it prints today. The
# figures are worked out from the ticks in recorder.c. Later releases may add keys between them.
# usage: run.sh PROFWIRE RECORDER_CLIENT
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect FILE PATTERN...
expect() {
  file=$1
  shift
  for pattern in "$@"; do
    grep -qE -e "$pattern" "$file" || { echo "$log gave no $pattern in:" && cat "$file" && exit 1; }
  done
}

"$2" >"$work/today.log"
for log in "$(dirname "$0")/device.log" "$work/today.log"; do
  "$1" top "$log" --format json >"$work/json"
  expect "$work/json" '"name": "kws"' '"runs": 3\>' '"arena_bytes": 2048\>' '"total_us": 7\.25\>' \
    '"mean_us": 7\.75\>' '"min_us": 6\.75\>' '"max_us": 8\.75\>' '"between_ops_us": 0\.5\>' \
    '"CONV_2D:0".*"time_us": 2[,}].*"min_us": 1[,}].*"max_us": 3[,}].*"first_us": 1[,}]' \
    '"WHILE:1".*"time_us": 5[,}]' '"SOFTMAX:2".*"time_us": 0\.25\>' \
    '"ADD:0".*"time_us": 3[,}].*"calls": 2[,}]'
  "$1" top "$log" --ticks --format json >"$work/json"
  expect "$work/json" '"total_ticks": 3480\>'

  # The first dump has an op of 75% of the counter's period, and one after the end of its run.
  "$1" top "$log" --dump 1 --format json >"$work/json" 2>"$work/warnings"
  expect "$work/json" '"CONV_2D:0".*"time_us": 102\.4\>' '"LATE:1".*"time_us": 1[,}]'
  expect "$work/warnings" '75%' 'end_run'
done
