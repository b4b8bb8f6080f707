# shellcheck shell=sh
# Sourced after packages.sh. Puts libprotobuf 35, which has upb in it, ahead of the system's
# in this shell. It comes from conda-forge; without micromamba this fails and changes nothing.
# PROFWIRE_PEERS_DIR may name the folder that it is installed in.
use_newest_peers() {
  peers=${PROFWIRE_PEERS_DIR:-$PWD/build-peers}
  from_conda_forge "$peers" protoc libprotobuf=7.35 || return 1
  export PATH="$peers/bin:$PATH" PKG_CONFIG_PATH="$peers/lib/pkgconfig" LDFLAGS="-Wl,-rpath,$peers/lib"
}
