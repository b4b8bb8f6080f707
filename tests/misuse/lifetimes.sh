#!/bin/sh
# lifetimes.sh FILE COMPILER...
# The harmless uses in FILE draw no warning. The compiler warns of those others that it can see, and
# ASan stops each of them.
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

"$@" -O2 -c "$file" -o harmless.o
"$@" -O2 -DDANGLING -Wno-error -c "$file" -o dangling.o 2>said
[ "$(grep -c 'warning: .*\[-Wdangling' said)" -ge 2 ] || fail 'The compiler did not warn.'

"$@" -O0 -fsanitize=address -DDANGLING -w "$file" -o sanitized
export ASAN_OPTIONS=symbolize=0
./sanitized
stops_with() {
  if ./sanitized "$1" 2>said || ! grep -q "$2" said; then fail "$1 did not stop with: $2"; fi
}
for how in arrow star reference nested map string submessage strings; do
  stops_with $how 'AddressSanitizer: .*-use-after-'
done
stops_with cycle 'holds itself cannot be copied'
