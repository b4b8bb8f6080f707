# shellcheck shell=sh
# What the scripts have in common, apart from installing packages. Sourced from the project's root.

# usage SYNOPSIS...: each is a line.
usage() {
  printf 'usage: %s\n' "$@" >&2
  exit 2
}

fail() {
  echo "$*" >&2
  exit 1
}

is_positive_number() {
  case $1 in '' | 0* | *[!0-9]*) return 1 ;; esac
}

# is_one_of WORD LIST
is_one_of() {
  for listed in $2; do [ "$1" != "$listed" ] || return 0; done
  return 1
}

# Sets `work` to a new folder that is removed on exit.
make_work_folder() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
}

# Exports PROFWIRE_SHARED_DIR as a full path, or as empty where there is no such folder.
find_shared_dir() {
  if [ -z "${PROFWIRE_SHARED_DIR:-}" ] && [ ! -d ../shared/corpus ]; then
    export PROFWIRE_SHARED_DIR=
    return
  fi
  shared=${PROFWIRE_SHARED_DIR:-../shared}
  [ -d "$shared/corpus" ] || fail "PROFWIRE_SHARED_DIR is $shared, which has no corpus/"
  PROFWIRE_SHARED_DIR=$(cd "$shared" && pwd)
  export PROFWIRE_SHARED_DIR
}

# `meson setup`, which is silent unless it fails.
set_up() {
  said=$(meson setup "$@") || fail "$said"
}

# A unity build compiles the codec's templates once for each program, and not once for each file.
# Unoptimized programs have so many symbols that the choice of linker counts too.
set_up_tests() (
  if command -v ld.lld >/dev/null; then export CXX_LD="${CXX_LD:-lld}"; fi
  set_up "$@" -Dtests=enabled -Dlibprotobuf=enabled -Dunity=on -Dunity_size=100
)

# set_up_sanitized FLAGS ARGUMENT...: with clang, ASan, UBSan, libFuzzer's counters and those flags.
set_up_sanitized() {
  flags="-fsanitize=fuzzer-no-link -DPROFWIRE_CODEC_COVERAGE -fno-sanitize-recover=all -gline-tables-only $1"
  shift
  CXX=clang++ set_up_tests "$@" -Db_sanitize=address,undefined -Db_lundef=false -Dcpp_args="$flags"
}
