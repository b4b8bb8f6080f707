# shellcheck shell=sh
# CMake projects that build profwire from source.
# shellcheck disable=SC2154 # the variables of run

echo 'FetchContent in a C++11 project, which builds nothing unasked and installs nothing'
cmake_build cmake fetched -DWAY=fetch -DSOURCE="$work/source" -DCMAKE_CXX_STANDARD=11 \
  -DCOMMIT="$(git -C source rev-parse HEAD)" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DCMAKE_CXX_FLAGS=-ffast-math
counts_ops fetched/count_ops
has_objects 1 fetched
quietly cmake --build fetched --target print_text as_with_protoc like_litert
prints_text fetched/print_text
prints_text fetched/as_with_protoc
prints_text fetched/like_litert/like_litert
quietly cmake --install fetched --prefix "$work/unwanted"
[ ! -e unwanted ]

echo 'add_subdirectory in a C program'
cmake_build cmake_c added -DWAY=subdirectory -DSOURCE="$work/source" -DLANGUAGES='C;CXX'
has_objects 3 added
records_from_c added/record

# set_up_firmware LANGUAGES CPU_IN ARGUMENT...
set_up_firmware() {
  echo "add_subdirectory in firmware: languages $1, CPU flags in $2"
  languages=$1 cpu_in=$2
  shift 2
  rm -rf firmware
  quietly cmake -S cmake_firmware -B firmware -DCMAKE_TOOLCHAIN_FILE="$work/cmake_firmware/riscv.cmake" \
    -DWAY=subdirectory -DSOURCE="$work/source" -DLANGUAGES="$languages" -DCPU_IN="$cpu_in" "$@"
}

firmware_runs() {
  set_up_firmware "$@"
  quietly cmake --build firmware
  if grep warning: log; then fail 'The build warned'; fi
  runs_on_riscv firmware
}

firmware_runs 'C;ASM' c -G 'Unix Makefiles' -DCMAKE_BUILD_TYPE=MinSizeRel
firmware_runs 'C;CXX;ASM' c
firmware_runs 'C;CXX' both -DCMAKE_BUILD_TYPE=Release
firmware_runs C directory
firmware_runs C target
for languages in CXX 'C;CXX'; do
  set_up_firmware "$languages" cxx -DLIBRARY_ONLY=ON
  quietly cmake --build firmware --target profwire-c
  readelf -h firmware/profwire/libprofwire-c.a | grep -q ELF32
done

echo 'add_subdirectory in Arm firmware that gives the recorder no CPU'
quietly cmake -S cmake_firmware -B no_cpu -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc \
  -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DWAY=subdirectory -DSOURCE="$work/source" -DLANGUAGES=C
fails_with 'got no -mcpu' cmake --build no_cpu --target profwire-c
quietly cmake no_cpu -DCMAKE_C_FLAGS=-mcpu=arm7tdmi
quietly cmake --build no_cpu --target profwire-c

echo 'cmake on the checkout itself points to Meson'
fails_with 'meson setup build' cmake -S source -B mistaken
