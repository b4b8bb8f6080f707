#!/bin/sh
# A program that has a macro for each enumerator of a schema can include the single header, and
# then still has its macros.
# Usage: macros.sh SINGLE_HEADER PROTO_FILE COMPILER...
set -eu
header=$(realpath "$1")
values=$(sed -n 's/^ *\([A-Z][A-Z0-9_]*\) = \([0-9]*\);.*/\1 \2/p' "$2")
shift 2
echo "$values" | grep -q '^BOOL 6$'

for_each_value() { echo "$values" | sed "s/\(.*\) \(.*\)/$1/"; }

{
  for_each_value '#define \1 (1000 + \2)'
  echo "#include \"$header\""
  for_each_value 'static_assert(\1 == 1000 + \2);'
  echo '#undef BOOL'
  echo 'static_assert(profwire::tflite_profiling::Edge::BOOL == 6);'
} | "$@" -fsyntax-only -x c++ -

# Other SDKs have types of those names. The header leaves no macro behind to spoil them.
{
  for_each_value 'typedef int \1;'
  echo "#include \"$header\""
  for_each_value 'static_assert(sizeof(\1) == sizeof(int));'
} | "$@" -Wshadow -fsyntax-only -x c++ -
