# shellcheck shell=sh
# Sourced from the project's root. Puts libprotobuf 35, which has upb in it, ahead of the system's
# in this shell. It comes from conda-forge; without micromamba this fails and changes nothing.
# PROFWIRE_PEERS_DIR may name the folder that it is installed in.
use_newest_peers() {
  peers=${PROFWIRE_PEERS_DIR:-$PWD/build-peers}
  if [ ! -x "$peers/bin/protoc" ]; then
    command -v micromamba >/dev/null 2>&1 || return 1
    echo "Installing libprotobuf 35 in $peers" >&2
    micromamba create -q -y -p "$peers" -c conda-forge libprotobuf=7.35 >&2 || return 1
  fi
  export PATH="$peers/bin:$PATH" PKG_CONFIG_PATH="$peers/lib/pkgconfig" LDFLAGS="-Wl,-rpath,$peers/lib"
}
