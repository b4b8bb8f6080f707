#!/bin/sh
# Writes editions.desc, and editions.tsv with what protoc prints for each input and what it then
# makes of that text. They are saved since few machines have a protoc that knows editions; the saved
# ones are from 35.1.
# usage: make_editions.sh PROTOC
set -eu
protoc=$1
cd "$(dirname "$0")"
"$protoc" --include_imports -oeditions.desc edition2024.proto

from_hex() { python3 -c 'import sys; sys.stdout.buffer.write(bytes.fromhex(sys.argv[1]))' "$1"; }
run() { "$protoc" --descriptor_set_in=editions.desc "$1" 2>/dev/null; }

row() {
  if text=$(from_hex "$2" | run "--decode=$1"); then
    encoded=$(printf '%s' "$text" | run "--encode=$1" | od -An -v -tx1 | tr -d ' \n')
    text=$(printf '%s' "$text" | tr '\n' '|')
  else
    text=reject encoded=
  fi
  printf '%s\t%s\t%s\t%s\n' "$1" "$2" "${text:--}" "${encoded:--}"
}

{
  printf 'type\tinput\ttext\tencoded\n'
  for type in e23.All e24.All; do
    for input in 0800 1000 1003 18011802 1a020102 20012002 22020102 2a00 2a01ff 3200 3201ff 3800 \
      3809 4000 4005 4009 4a060a0161120162 4a030a01ff 4a031201ff 52060a01ff1201ff 62020807; do
      row $type $input
    done
  done
  row e23.All 69000000000000f03f72021003
  row e23.All 40ffffffffffffffffff01
  row e24.All 6a06080412021003
} >editions.tsv
