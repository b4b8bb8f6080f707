#!/usr/bin/env bash
# compare.sh WITH_PROTOC WITH_STAND_INS DATA_DIR
# The two builds of main.cpp must print the same. PROFWIRE_TWIN_SEEDS asks for more sequences.
set -euo pipefail
declare -A programs=([theirs]=$1 [ours]=$2)
data=$3
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

compare() {
  for program in theirs ours; do
    # Each library words its own complaints about required fields.
    "${programs[$program]}" "$@" >"$work/$program" 2>"$work/log" || { tail -n 40 "$work/log" && exit 1; }
  done
  if [ ! -s "$work/theirs" ] || grep -a 'did not open' "$work/theirs"; then exit 1; fi
  diff -a -U 8 "$work/theirs" "$work/ours" | cut -c 1-300 | head -n 60
  echo "$1: the same $(wc -l <"$work/ours") lines"
}

compare enums
compare calls "${PROFWIRE_TWIN_SEEDS:-40}"
compare files "$data"/{caffe2,tflite,benchmark_model}/*.pb
if [ -n "${PROFWIRE_SHARED_DIR:-}" ]; then
  compare files "$PROFWIRE_SHARED_DIR"/corpus/{caffe2,tflite}/*.pb
else
  echo 'The shared corpus was skipped: set PROFWIRE_SHARED_DIR.'
fi
