#!/usr/bin/env bash
# compare.sh TWINS DATA_DIR
# The two halves of the program must print the same, except for the bytes that they hold: there the
# stand-ins may have twice libprotobuf's and 512 more, as lists grow in other steps.
# PROFWIRE_TWIN_SEEDS asks for more sequences.
set -euo pipefail
twins=$1
data=$2
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

compare() {
  for half in protoc stand-ins; do
    # Each library words its own complaints about required fields.
    "$twins" $half "$@" >"$work/all" 2>"$work/log" || { tail -n 40 "$work/log" && exit 1; }
    grep -av '^held ' "$work/all" >"$work/$half"
    sed -n 's/^held //p' "$work/all" >"$work/$half.held"
  done
  if [ ! -s "$work/protoc" ] || grep -a 'did not open' "$work/protoc"; then exit 1; fi
  diff -a -U 8 "$work/protoc" "$work/stand-ins" | cut -c 1-300 | head -n 60
  paste "$work/protoc.held" "$work/stand-ins.held" | awk '$2 > 2 * $1 + 512 {
    print "At measurement " NR " the stand-ins hold " $2 " bytes, and libprotobuf " $1; exit 1 }'
  echo "$1: the same $(wc -l <"$work/protoc") lines"
}

compare names
compare streams
compare entries
grep -q 'tensorflow.Features will not parse' "$work/log"
compare calls "${PROFWIRE_TWIN_SEEDS:-40}"
compare files "$data"/{caffe2,tflite,benchmark_model,models}/*.pb
if [ -n "${PROFWIRE_SHARED_DIR:-}" ]; then
  compare files "$PROFWIRE_SHARED_DIR"/corpus/{caffe2,tflite}/*.pb
else
  echo 'The shared corpus was skipped: set PROFWIRE_SHARED_DIR.'
fi
