#!/bin/sh
# The example of one's own messages writes the bytes that protoc writes for the same values.
# usage: weather_test.sh EXAMPLE PROTOC EXAMPLE_DIR
set -eu
example=$1 protoc=$2 source=$3

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$example" "$folder/ours.pb"
"$protoc" -I"$source" --encode=acme.Report weather.proto > "$folder/theirs.pb" <<'END'
station: "harbour"
sky: CLOUDY
temperatures: [-3, 0, 4]
rain_mm: 0
error_counts { key: "wind sensor" value: 2 }
city: "Bergen"
relayed { station: "buoy 7" position { latitude: 60.5 longitude: 4.25 } }
END
cmp "$folder/ours.pb" "$folder/theirs.pb"
