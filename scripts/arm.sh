# shellcheck shell=sh
# Sourced by the scripts that build for Cortex-M, after they have set `root` to the checkout.
# shellcheck disable=SC2154 # root
# shellcheck source=scripts/packages.sh
. "$root/scripts/packages.sh"

need gcc-arm-none-eabi=arm-none-eabi-g++ libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib

# The ELF files stay here, for arm-none-eabi-nm and the like.
out=${PROFWIRE_FIRMWARE_DIR:-$root/build-firmware}
mkdir -p "$out"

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
