#!/bin/sh
# run.sh PROFWIRE DESKTOP_CLIENT FIRMWARE_CLIENT
set -eu
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$2" "$here/../data" "$work"

# The log that was saved, and the one that the same firmware prints with today's headers. Each has a
# dropped event, which text cannot show.
"$3" >"$work/device.log"
for log in "$here/device.log" "$work/device.log"; do
  "$1" convert "$log" --to text --allow-partial | diff "$here/device.expected.txt" -
done
