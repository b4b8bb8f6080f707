#!/bin/sh
# Generates libprotobuf's classes for the schemas and the test messages, and OUT/peer.cc, which
# holds them all: parsing libprotobuf's headers once is most of what there is to save.
# usage: generate.sh PROTOC SCHEMA_DIR TEST_MESSAGE_DIR OUT
set -eu
protoc=$1 schemas=$2 test_messages=$3 out=$4

protos=$out/protos
rm -rf "$protos"
mkdir -p "$protos/tf"
cp "$schemas"/*.proto "$test_messages"/*.proto "$protos"
cp "$schemas"/tf/*.proto "$protos/tf"
# The OpLogEntry of 2016 has the same full name as today's.
sed 's/^package tensorflow\.tfprof;/package tensorflow.tfprof_legacy;/' \
  "$schemas/tfprof_log_legacy.proto" > "$protos/tfprof_log_legacy.proto"

"$protoc" -I"$protos" --cpp_out="$out" "$protos"/*.proto "$protos"/tf/*.proto

count=0
for proto in "$protos"/*.proto "$protos"/tf/*.proto; do
  count=$((count + 1))
  name=${proto#"$protos"/}
  # Every generated file has these two static names.
  echo "#include \"${name%.proto}.pb.h\""
  echo "#define schemas schemas_$count"
  echo "#define file_default_instances file_default_instances_$count"
  echo "#include \"${name%.proto}.pb.cc\""
  echo "#undef schemas"
  echo "#undef file_default_instances"
done > "$out/peer.cc"
