#!/bin/sh
# run.sh PROFWIRE DESKTOP_CLIENT FIRMWARE_CLIENT
set -eu
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$2" "$here/../data" "$work"

# The log that was saved, and the one that the same firmware prints with today's headers.
"$3" >"$work/device.log"
for log in "$here/device.log" "$work/device.log"; do
  "$1" convert "$log" --to text | diff "$here/device.expected.txt" -
done
