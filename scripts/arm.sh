# shellcheck shell=sh
# Sourced by the scripts that build for Cortex-M, after they have set `root` to the checkout.
# shellcheck disable=SC2154 # root
# shellcheck source=scripts/emulator.sh
. "$root/scripts/emulator.sh"

# Any toolchain that has the C and C++ headers will do.
echo '#include <cstring>' | arm-none-eabi-g++ --specs=nano.specs -E -x c++ - >/dev/null 2>&1 ||
  need gcc-arm-none-eabi libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib

# arm_gcc CPU ARGUMENT...: builds for size with soft float, and drops unused sections.
arm_gcc() {
  cpu=$1
  shift
  arm-none-eabi-gcc -mcpu="$cpu" -mthumb -mfloat-abi=soft -Os -ffunction-sections -fdata-sections \
    --specs=nano.specs -nostartfiles -Wl,--gc-sections "$@"
}

# The same for C++. It links no C++ library, so that a use of one is an error.
arm_cxx() {
  arm_gcc "$@" -std=c++17 -fno-exceptions -fno-rtti -fno-threadsafe-statics -I"$root/include" \
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Wvla -Werror -Wno-psabi
}

# build_for BOARD NAME ARGUMENT...: links $out/NAME.elf with the example's start-up code.
build_for() {
  case $1 in
    mps2-an386) cpu=cortex-m4 ;;
    microbit) cpu=cortex-m0 ;;
    *) echo "There is no board '$1': choose mps2-an386 or microbit" >&2 && exit 2 ;;
  esac
  example=$root/examples/firmware board=$1 elf=$out/$2.elf
  shift 2
  arm_cxx "$cpu" -I"$example" -L"$example/boards" -T "$board.ld" "$example/startup.cpp" \
    "$example/boards/$board.cpp" "$@" -o "$elf" >&2
}
