#!/bin/sh
# Runs traced_harness.cpp under libFuzzer, built as OSS-Fuzz builds: with no ignore list.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$1"
  tail -n 40 "$work/said"
  exit 1
}
build() { clang++ -std=c++17 -O1 -I../../include -o "$work/harness" "$@"; }
# Clang 14's MSan cannot start where addresses are very random.
run() { setarch "$(uname -m)" -R "$work/harness" -seed=1 -artifact_prefix="$work/" "$@" 2>"$work/said"; }
export ASAN_OPTIONS=symbolize=0 MSAN_OPTIONS=symbolize=0

if ! echo 'extern "C" int LLVMFuzzerTestOneInput() { return 0; }' |
  build -fsanitize=fuzzer,memory -x c++ - 2>"$work/said" || ! run -runs=1; then
  echo 'Skipped: this needs Clang with libFuzzer and MSan.'
  exit 77
fi

for sanitizer in address memory; do
  build -fsanitize=fuzzer,$sanitizer traced_harness.cpp
  run -runs=3000 || fail "The mutator does not run under -fsanitize=$sanitizer."
  kept=$(sed -n 's/.*DONE .* corp: \([0-9]*\).*/\1/p' "$work/said")
  [ "$kept" -le 10 ] || fail "With -fsanitize=$sanitizer, profwire's own paths count as coverage."
done

{
  printf '\012\360\242\004'
  head -c 70000 /dev/zero | tr '\0' a
} >"$work/input"
if run "$work/input"; then fail 'MSan found nothing.'; fi
grep -q '^# profwire: end of the input' "$work/said" || fail "MSan's report lacks the input."

build -fsanitize=fuzzer,address -DOWN_HOOKS traced_harness.cpp
if run -runs=100000; then fail 'Hooks of our own do not learn a compared constant.'; fi
grep -q 'deadly signal' "$work/said" || fail 'That is not the planted bug.'
