#!/bin/sh
# The scanning example gives the manifest's total for every TFLite sample, and refuses a cut-off one.
# usage: total_time_test.sh EXAMPLE DATA_DIR
set -eu
example=$1 data=$2

fail() {
  echo "$1" >&2
  exit 1
}

grep -q '^tflite/while_rnn_builtin.pb' "$data/MANIFEST.tsv" || fail "the manifest has no while loop"
grep '^tflite/' "$data/MANIFEST.tsv" | while read -r name _ _ _ total _; do
  expected=$(LC_ALL=C awk "BEGIN { printf \"total: %.2f us per run\", $total }")
  actual=$("$example" "$data/$name" | sed -n 1p)
  [ "$actual" = "$expected" ] || fail "$name: got '$actual', expected '$expected'"
done

cut=$(mktemp)
trap 'rm "$cut"' EXIT
head -c 1000 "$data/tflite/while_rnn_builtin.pb" >"$cut"
if message=$("$example" "$cut" 2>&1); then
  fail "a cut-off profile gave a total"
fi
case $message in
  *"cut off"*) ;;
  *) fail "a cut-off profile gave: $message" ;;
esac
