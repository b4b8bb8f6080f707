#!/bin/sh
# Runs protoc on copies of the schemas that lie in one folder, as Meson wants its outputs to.
set -eu
if [ $# -lt 5 ]; then
  echo "usage: $0 SCHEMA_DIR OUT_DIR PEER PROTOC OPTION... PROTO..." >&2
  exit 2
fi
schemas=$1 protos=$2/$3-protos
shift 3
mkdir -p "$protos"
for proto in "$schemas"/*.proto "$schemas"/tf/*.proto; do
  sed 's|^import "tf/|import "|' "$proto" >"$protos/${proto##*/}"
done
# A package of its own, since today's log has an OpLogEntry too.
sed 's/^package tensorflow.tfprof;/package tensorflow.tfprof_legacy;/' \
  "$schemas/tfprof_log_legacy.proto" >"$protos/tfprof_log_legacy.proto"
exec "$@" -I"$protos"
