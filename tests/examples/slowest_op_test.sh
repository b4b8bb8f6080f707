#!/bin/sh
# The example without a heap names the op that has the highest mean in protoc's reading of a real
# profile, and refuses a profile that is cut off.
# usage: slowest_op_test.sh PROTOC PROJECT_ROOT
set -eu
protoc=$1 schemas=$2/schemas profile=$2/tests/data/tflite/mobilenet_v2_builtin.pb
example=$(mktemp)
trap 'rm "$example"' EXIT

# As the manual builds it. The C driver links no C++ library.
cc -std=c++17 -Os -fno-exceptions -I"$2/include" "$2/examples/no_heap/slowest_op.cpp" -o "$example"

expected=$("$protoc" -I"$schemas" --decode=tflite.profiling.BenchmarkProfilingData tflite_profiling.proto <"$profile" |
  awk -F '[ "]+' '$1 == "runtime_profile" { at_run_time = 1 }
    $2 == "node_type:" { type = $3 }
    $3 == "{" { field = $2 }
    at_run_time && field == "inference_microseconds" && $2 == "avg:" && $3 > most { most = $3; slowest = type }
    END { print slowest ": " most " us a call" }')
actual=$("$example" <"$profile")
[ "$actual" = "$expected" ] || { echo "got '$actual', expected '$expected'" >&2 && exit 1; }

if message=$(head -c 1000 "$profile" | "$example" 2>&1); then exit 1; fi
echo "$message" | grep 'cut off'
