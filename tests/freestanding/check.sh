#!/bin/sh
# check.sh FILE COMPILER...
# FILE must build freestanding, ask the outside for nothing but the memory functions that any
# compiler may call, run nothing at start-up, and hold no field name.
set -eu
file=$1
shift
object=$(mktemp)
trap 'rm -f "$object"' EXIT
"$@" -ffreestanding -fno-exceptions -fno-rtti -fno-stack-protector -U_FORTIFY_SOURCE -Os -c "$file" -o "$object"

nm "$object" | grep -q rewrite_all
failed=0
if nm -u "$object" | grep -Ev ' (mem(cpy|move|set|cmp)|bcmp|_GLOBAL_OFFSET_TABLE_)$'; then
  echo 'The symbols above should not be needed.'
  failed=1
fi
if nm "$object" | grep -E '_GLOBAL__sub_I| [bB] '; then
  echo 'The symbols above are global state or initializers.'
  failed=1
fi
if grep -q 'tflite\.profiling\.' "$object"; then
  echo 'Names were linked.'
  failed=1
fi
exit $failed
