#!/bin/sh
# failures.sh PROTOC PROGRAM [WAY...]
# Checks that a harness that fails prints its input as protoc does. PROGRAM is failing_harness.cpp.
# Each WAY names a further way for it to fail, which only a sanitizer detects.
set -eu
protoc=$1 program=$2
shift 2
schemas=$(cd "$(dirname "$0")/../support" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$1"
  cat "$work/said"
  exit 1
}
as_part() { "$protoc" -I"$schemas" "--$1=acme.v2.Part" every_feature2.proto; }
run() { "$program" "$work/input" 2>"$work/said"; }
printed() { sed -n '/^# profwire: the input, a acme.v2.Part$/,/^# profwire: end/p' "$work/said" | grep -v '^#'; }
export ASAN_OPTIONS=symbolize=0 UBSAN_OPTIONS=halt_on_error=1

make_input() {
  as_part encode >"$work/input" <<END
id: 5 label: "$1"
whole { strings: "\"\n\303\251" part_by_name { key: "k" value { id: -1 } } switch_by_id { key: 2 value: ON } }
END
}
for way in abort exit throw fault index "$@"; do
  make_input "$way"
  if run; then fail "$way did not fail"; fi
  [ "$(printed)" = "$(as_part decode <"$work/input")" ] || fail "$way did not print its input once"
  [ "$way" != index ] || grep -q 'precondition failed: index < size()' "$work/said" ||
    fail 'The precondition is not named.'
done

# However long the message is, it is printed to its end.
{
  seq 3000 | sed 's/.*/strings: "filler &"/; 1s/^/whole { /; $s/$/ }/'
  echo 'id: 5 label: "abort"'
} | as_part encode >"$work/input"
if run; then fail 'A long input did not fail.'; fi
[ "$(printed)" = "$(as_part decode <"$work/input")" ] || fail 'A long input was not printed whole.'

make_input harmless
run || fail 'A harmless input failed.'
[ -z "$(printed)" ] || fail 'A harmless input was printed.'
(PROFWIRE_FUZZ_STRICT=1 PROFWIRE_FUZZ_PRINT=1 run) || fail 'A harmless input failed in a strict run.'
[ "$(printed)" = "$(as_part decode <"$work/input")" ] || fail 'PROFWIRE_FUZZ_PRINT printed nothing.'

# Inputs that do not decode: one byte, one with no id, and one that is 102 levels deep.
printf '\n' >"$work/cut off"
printf '\022\001a' >"$work/required field"
{
  for _ in $(seq 34); do printf 'id: 1 whole { part_by_name { value {'; done
  printf 'id: 1'
  for _ in $(seq 34); do printf '}}}'; done
} | as_part encode >"$work/raise max_depth"
for cause in 'cut off' 'required field' 'raise max_depth'; do
  cp "$work/$cause" "$work/input"
  (PROFWIRE_FUZZ_STRICT=0 run) || fail "$cause: it was not skipped"
  if (PROFWIRE_FUZZ_STRICT=1 run); then fail "$cause: a strict run passed"; fi
  grep -q "$cause" "$work/said" || fail "$cause: the cause is not named"
done
