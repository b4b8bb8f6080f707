#!/usr/bin/env bash
# pprof itself reads the export of every sample, and finds the manifest's total in it.
# Usage: go_pprof_test.sh PROFWIRE FOLDER_WITH_MANIFEST
set -euo pipefail
profwire=$1
data=$2

if ! command -v go >/dev/null; then
  echo "skipped: go is not on the PATH"
  exit 77
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

checked=0
while IFS=$'\t' read -r file _ _ _ total_us _; do
  [[ $total_us == *[1-9]* ]] || continue
  "$profwire" export "$data/$file" --to pprof -o "$scratch/profile.pb"
  go tool pprof -top -unit=ns "$scratch/profile.pb" >"$scratch/top.txt"
  total_ns=$(sed -n 's/.* of \([0-9]*\)ns total$/\1/p' "$scratch/top.txt")
  decimals=$(sed -n 's/.*\.//p' <<<"$total_us")
  found_us=$(LC_ALL=C printf '%.*f' "${#decimals}" "${total_ns}e-3")
  if [[ $found_us != "$total_us" ]]; then
    echo "$file: pprof finds $found_us microseconds, and the manifest has $total_us"
    exit 1
  fi
  checked=$((checked + 1))
done <"$data/MANIFEST.tsv"
echo "pprof agrees on the totals of $checked files"
((checked > 0))
