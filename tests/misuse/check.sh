#!/bin/sh
# check.sh FILE COMPILER...
# FILE must compile as it is, and fail with each `#ifdef CASE  // error: PATTERN` turned on in turn,
# with an error that matches the pattern.
set -u
file=$1
shift
"$@" -fsyntax-only "$file" || exit 1

cases=$(sed -n 's|^#ifdef \([A-Z0-9_]*\) *// error: |\1 |p' "$file")
[ -n "$cases" ] || exit 1
failed=0
while read -r name pattern; do
  if output=$("$@" -fsyntax-only "-D$name" "$file" 2>&1); then
    echo "$name compiled"
    failed=1
  elif ! echo "$output" | grep 'error' | grep -Eq "$pattern"; then
    echo "$name failed, but not with: $pattern"
    echo "$output" | grep -m3 'error'
    failed=1
  fi
done <<EOF
$cases
EOF
exit $failed
