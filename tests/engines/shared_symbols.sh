#!/bin/sh
# shared_symbols.sh FILE COMPILER...
# Compiles FILE for each engine. A symbol that both units define must have the same code in both,
# as a linker keeps only one of the two.
set -eu
file=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for size in 0 1; do
  "$@" -DPROFWIRE_OPTIMIZE_SIZE=$size -O0 -fno-exceptions -S "$file" -o "$work/$size.s"
done

# Local labels are numbered through each file, so their numbers are left out. The test's own inline
# functions stand for a user's: those call whichever engine they were compiled for.
awk '
  FNR == 1 { ++unit }
  $1 == ".weak" { is_shared[$2] }
  /^_Z[^ ]*:/ { name = substr($1, 1, length($1) - 1) }
  $1 ~ /^\.(size|section|text|weak|local)$/ { name = "" }
  name in is_shared && name ~ /profwire/ && name !~ /^_ZNK?8profwire4test/ {
    sub(/[ \t]*#.*/, "")
    gsub(/\.L[A-Za-z_.]*[0-9_.]*/, ".L")
    code[unit, name] = code[unit, name] $0
  }
  END {
    for (name in is_shared) {
      if (!((1, name) in code && (2, name) in code)) continue
      ++compared
      if (code[1, name] == code[2, name]) continue
      print "The engines define this differently: " name
      wrong = 1
    }
    print compared + 0 " shared symbols were compared"
    exit wrong || compared < 100
  }' "$work/0.s" "$work/1.s" >"$work/verdict" && status=0 || status=1
c++filt <"$work/verdict"
exit "$status"
