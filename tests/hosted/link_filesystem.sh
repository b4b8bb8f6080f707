#!/bin/sh
# link_filesystem.sh COMPILER
# A parent project's program can save with GCC 8, whose <filesystem> is in a library of its own.
set -eu
export CXX="$1"
cd "$(dirname "$0")/../.."
. scripts/common.sh
. scripts/packages.sh
need cmake=cmake meson=meson ninja-build=ninja
root=$PWD
make_work_folder
cd "$work"

mkdir subprojects
ln -s "$root" subprojects/profwire
cat >save.cpp <<'END'
#include <profwire/hosted/file.hpp>
int main() { return profwire::write_file("./saved", profwire::Bytes("bytes", 5)).ok() ? 0 : 1; }
END
cat >meson.build <<'END'
project('parent', 'cpp', default_options: ['cpp_std=c++17'])
executable('save', 'save.cpp', dependencies: subproject('profwire').get_variable('profwire_dep'))
END
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.16)
project(parent CXX)
add_subdirectory(subprojects/profwire)
add_executable(save save.cpp)
target_link_libraries(save profwire::profwire)
END

meson setup by_meson >log || fail "$(cat log)"
cmake -G Ninja -B by_cmake >log || fail "$(cat log)"
for build in by_meson by_cmake; do
  ninja -C $build --quiet save
  (cd $build && ./save && [ "$(cat saved)" = bytes ]) || fail "The program in $build cannot save"
done
