#!/usr/bin/env bash
# The tool under Wine, judged by the real files, their manifest and protoc.
# usage: tool_test.sh PROFWIRE_EXE, with Wine set up as .ci/windows does it.
set -euo pipefail
exe=$(realpath "$1")
cd "$(dirname "$0")/../.."
. scripts/common.sh
root=$PWD
make_work_folder
cd "$work"

# Wine can fail without a word.
trap 'echo "tool_test.sh: line $LINENO ended with status $?" >&2' ERR

checks=0
profwire() { timeout 60 wine "$exe" "$@" || return; }
# same WHAT EXPECTED ACTUAL
same() {
  [ "$2" = "$3" ] || fail "$1: expected \"$2\", but got \"$3\""
  checks=$((checks + 1))
}
# same_bytes WHAT FILE FILE
same_bytes() { same "$1" '' "$(cmp "$2" "$3" 2>&1)"; }
# All that the tool prints, and then its exit status.
outcome() { profwire "$@" 2>&1 && echo 'exit 0' || echo "exit $?"; }
protoc_for() { protoc -I "$root/schemas" "$1" tflite_profiling.proto prof_dag.proto tfprof_output.proto; }

# Binary streams: these files hold line ends and Ctrl-Z.
while read -r name type _; do
  [ "$name" != file ] || continue
  profwire convert - --type "$type" --to binary <"$root/tests/data/$name" >back
  same_bytes "$name through the standard streams" "$root/tests/data/$name" back
done <"$root/tests/data/MANIFEST.tsv"

# Names that no one code page holds.
type=tflite.profiling.BenchmarkProfilingData
mkdir '資料 😀'
cp "$root/tests/data/tflite/mobilenet_v2_builtin.pb" 模型.pb
cp 模型.pb '資料 😀/модель é.pb'
same 'check of a Japanese name' \
  "模型.pb: $type, binary, 11672 bytes, depth 4, 0 unknown fields"$'\nexit 0' "$(outcome check 模型.pb)"
same 'a name in an error' $'profwire: error: 無い.pb: No such file or directory\nexit 1' \
  "$(outcome top 無い.pb)"
same 'a folder as input' $'profwire: error: 資料 😀: Is a directory\nexit 1' "$(outcome top '資料 😀')"
same 'a folder as output' $'profwire: error: 資料 😀: cannot write: Is a directory\nexit 1' \
  "$(outcome convert 模型.pb --to json -o '資料 😀')"

protoc_for --decode=$type <模型.pb >by_protoc
profwire convert '資料 😀\модель é.pb' --to text -o '資料 😀\出力.txt'
same_bytes 'text in a folder' by_protoc '資料 😀/出力.txt'
same 'what that folder holds' $'модель é.pb\n出力.txt' "$(ls -A '資料 😀')"
profwire convert 模型.pb --to json -o 出力.json
same 'JSON to a Japanese name' '{' "$(head -n 1 出力.json)"
(cd '資料 😀' && profwire convert ../出力.json --to binary -o ../出力.json)
same_bytes 'a file that replaces its input' 模型.pb 出力.json
same 'an export over its input' 'exit 1' "$(outcome export 出力.json --to svg -o '.\出力.JSON' | tail -n 1)"
same 'an export over another file' 'exit 0' "$(outcome export 模型.pb --to svg -o 出力.json | tail -n 1)"

# Wine cannot make a symbolic link, but it follows one of ours.
ln -s '資料 😀/出力.txt' link.pb
profwire convert 模型.pb --to binary -o link.pb
same_bytes 'the file behind a link' 模型.pb '資料 😀/出力.txt'
same 'the link itself' '資料 😀/出力.txt' "$(readlink link.pb)"

# By the manifest, the first takes 14,553.80 µs and the second 4,449.35.
cp "$root/tests/data/tflite/mobilenet_v2_xnnpack.pb" 新.pb
same 'diff to the faster' 'exit 0' "$(outcome diff 模型.pb 新.pb --fail-above 5 | tail -n 1)"
same 'diff to the slower' 'exit 3' "$(outcome diff 新.pb 模型.pb --fail-above 5 | tail -n 1)"

# The numbers that C libraries differ on.
for number in nan inf -inf -0 1e-45 1.17549435e-38 3.40282347e+38 1e39 0.1 16777217; do
  echo "stats { name: 'a' mean: $number stddev: 1e-7 }"
done >floats.txt
protoc_for --encode=caffe2.ProfDAGProtos <floats.txt >floats.pb
same_bytes 'floats from text' floats.pb <(profwire convert floats.txt --to binary)
same_bytes 'floats as text' <(protoc_for --decode=caffe2.ProfDAGProtos <floats.pb) \
  <(profwire convert floats.pb --to text)

before=$(ls -A)
for device in NUL nul '\\.\NUL'; do
  same "-o $device" 'exit 0' "$(outcome convert 模型.pb --to binary -o "$device")"
done
same 'the folder after writing to NUL' "$before" "$(ls -A)"
same 'a full disk' $'profwire: error: standard output: cannot write: No space left on device\n1' \
  "$(profwire convert 模型.pb --to json 2>&1 >/dev/full || echo $?)"

truncate -s 2G large.pb
same 'a file of 2 GiB' $'large.pb: error: the input is larger than 2 GiB - 1\nexit 1' \
  "$(outcome check large.pb)"

# The default limit, which takes many times the stack that Windows gives a program.
depth=16384
{
  printf 'children{%.0s' $(seq $depth)
  printf 'name:"leaf" exec_micros:7'
  printf '}%.0s' $(seq $depth)
} >deep.txt
type=tensorflow.tfprof.GraphNodeProto
(ulimit -s unlimited && protoc_for --encode=$type <deep.txt >deep.pb)
for file in deep.txt deep.pb; do
  same_bytes "$file as binary" deep.pb <(profwire convert $file --type $type --to binary)
done
for command in 'check deep.pb' 'top deep.pb' 'diff deep.pb deep.pb' 'export deep.pb --to svg'; do
  # shellcheck disable=SC2086 # the command is split on purpose
  same "$command" 'exit 0' "$(outcome $command | tail -n 1)"
done

{ profwire convert deep.pb --to text 2>errors || echo "exit $?" >>errors; } | head -n 1 >first
same 'the line before a pipe closes' 'children {' "$(cat first)"
same 'errors after a pipe closes' '' "$(cat errors)"

# This reader goes while the tool waits in the middle of a write.
{ profwire convert deep.pb --to text 2>errors || echo "exit $?" >>errors; } |
  { head -c 5000 >/dev/null && sleep 1; }
same 'errors after a full pipe closes' '' "$(cat errors)"

echo "tool: $checks checks passed"
