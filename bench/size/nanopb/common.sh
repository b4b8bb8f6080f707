# shellcheck shell=sh
# Sourced by the scripts in bench/size before they change folder. Sets `nanopb` to the full path of
# NANOPB_DIR, a folder with nanopb's C files such as Debian's source package, or to nothing.
nanopb=${NANOPB_DIR:-}
case $nanopb in /* | '') ;; *) nanopb=$PWD/$nanopb ;; esac
if [ -z "$nanopb" ]; then
  echo 'nanopb is skipped: set NANOPB_DIR to a folder with its pb_encode.c, pb_decode.c and pb_common.c.' >&2
elif [ ! -f "$nanopb/pb_encode.c" ]; then
  echo "NANOPB_DIR is $nanopb, which has no pb_encode.c" >&2
  exit 1
fi

# Its smallest and fastest configuration for these jobs: no error texts, and no streams but buffers.
# shellcheck disable=SC2034 # the scripts use it
nanopb_flags='-DPB_NO_ERRMSG -DPB_BUFFER_ONLY'

nanopb_name() { sed -n 's/^#define NANOPB_VERSION "nanopb-\(.*\)"/nanopb \1/p' "$nanopb/pb.h"; }

# generate_nanopb OPTIONS FOLDER [PROTO]: that schema or all, with the options file of that name.
generate_nanopb() {
  need nanopb=protoc-gen-nanopb protobuf-compiler=protoc
  mkdir -p "$2"
  protos=${3:-$(find schemas -name '*.proto' | sed 's|.*/||')}
  # shellcheck disable=SC2086 # the names are split on purpose
  bench/codec/generate.sh schemas "$2" nanopb protoc --nanopb_out="$2" \
    --nanopb_opt="-f$PWD/bench/size/nanopb/$1.options" $protos
}
