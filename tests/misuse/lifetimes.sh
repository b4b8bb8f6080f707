#!/bin/sh
# lifetimes.sh FILE COMPILER...
# The harmless uses in FILE draw no warning. Each of the others stops an unoptimized build with the
# right words, and the compiler warns of those that it can see.
set -eu
file=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "$1"
  cat said
  exit 1
}

"$@" -O2 "$file" -o optimized
./optimized
if grep -q 'Document is gone' optimized; then fail 'An optimized build holds the check.'; fi

"$@" -O2 -DDANGLING -Wno-error -c "$file" -o dangling.o 2>said
[ "$(grep -c 'warning: .*\[-Wdangling' said)" -ge 2 ] || fail 'The compiler did not warn.'

"$@" -O0 -DDANGLING -w "$file" -o unoptimized
./unoptimized
stops_with() {
  if ./unoptimized "$1" 2>said || ! grep -q "$2" said; then fail "$1 did not stop with: $2"; fi
}
for how in arrow star reference nested map; do stops_with $how 'write .auto doc = load()'; done
unset MALLOC_PERTURB_ # Meson sets it, and free() then writes over the mark
for how in string submessage strings; do stops_with $how 'copy with clone'; done
stops_with cycle 'holds itself cannot be copied'
