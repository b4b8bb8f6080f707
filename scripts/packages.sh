# shellcheck shell=sh
# Sourced by the other scripts. `need PACKAGE=PROBE...` makes sure of Debian packages. A probe is a
# command's name, or a header's as <name.h>; with none, only dpkg can vouch for the package.
# Everything goes to standard error, so that a script's own output can be piped.

has_package() {
  case $1 in
    *='<'*) echo "#include ${1#*=}" | "${CXX:-c++}" -std=c++17 -E -x c++ - >/dev/null 2>&1 ;;
    *=*) command -v "${1#*=}" >/dev/null 2>&1 ;;
    *) dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' ;;
  esac
}

need() {
  missing=
  for wanted in "$@"; do
    has_package "$wanted" || missing="$missing ${wanted%%=*}"
  done
  [ -n "$missing" ] || return 0

  as_root=
  [ "$(id -u)" = 0 ] || as_root=sudo
  if ! command -v apt-get >/dev/null 2>&1 || ! command -v "${as_root:-true}" >/dev/null 2>&1; then
    echo "Please install these (the names are Debian's) and run this again:$missing" >&2
    exit 1
  fi
  echo "Installing:$missing" >&2
  $as_root apt-get update -qq >&2
  # shellcheck disable=SC2086 # the list is split on purpose
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends $missing >&2 </dev/null
}

need_build_tools() { need "g++=${CXX:-c++}" meson=meson ninja-build=ninja; }

need_libprotobuf() {
  need pkg-config=pkg-config protobuf-compiler=protoc 'libprotobuf-dev=<google/protobuf/message.h>'
}

has_micromamba() { command -v micromamba >/dev/null 2>&1; }

# from_conda_forge FOLDER PROGRAM PACKAGE: installs the package in FOLDER, unless FOLDER/bin has the
# program already. It fails where there is no micromamba.
from_conda_forge() {
  [ ! -x "$1/bin/$2" ] || return 0
  has_micromamba || return 1
  echo "Installing $3 in $1" >&2
  micromamba create -q -y -p "$1" -c conda-forge "$3" >&2
}
