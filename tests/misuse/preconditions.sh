#!/bin/sh
# preconditions.sh FILE COMPILER...
# Each broken precondition stops an unoptimized build and a fuzzing build, or goes to the program's
# own macro. An optimized build holds no check.
set -eu
file=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "$1"
  exit 1
}

"$@" -w -O0 "$file" -o unoptimized
"$@" -w -O2 -DNDEBUG -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION "$file" -o fuzzing
"$@" -w -O2 -DOWN_ASSERT "$file" -o own
"$@" -w -O2 "$file" -o optimized
if grep -q 'precondition failed' optimized; then fail 'An optimized build holds the checks.'; fi
for program in unoptimized fuzzing own optimized; do ./$program || fail "$program stops for nothing"; done

ways=$(sed -n 's/.*how == "\([a-z_]*\)".*/\1/p' "$file")
[ -n "$ways" ]
for how in $ways; do
  for program in unoptimized fuzzing; do
    if ./$program "$how" 2>said || ! grep -q 'hpp:[0-9]*: precondition failed: ' said; then
      fail "$how did not stop the $program build"
    fi
  done
  status=0
  ./own "$how" || status=$?
  [ $status = 42 ] || fail "$how did not reach the program's own macro"
done

# With no C library at all.
echo '#include <profwire/values/str.hpp>
extern "C" int first(const profwire::Str* text) { return (*text)[0]; }' >bare.cpp
"$@" -O0 -fno-exceptions -fno-stack-protector -nostdlib -static -Wl,-e,first bare.cpp -o bare

# From C++20 on, the array that passes for a literal does not get that far.
if "$@" -std=c++20 -fsyntax-only "$file" 2>said || ! grep -q 'not a constant expression' said; then
  fail "C++20 takes a struct's array for a literal"
fi
