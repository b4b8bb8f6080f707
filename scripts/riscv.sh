# shellcheck shell=sh
# Sourced by the scripts that build for RISC-V, after they have set `root` to the checkout. This
# toolchain has no C++ library.
# shellcheck disable=SC2154 # root
# shellcheck source=scripts/emulator.sh
. "$root/scripts/emulator.sh"

echo '#include <string.h>' | riscv64-unknown-elf-gcc --specs=picolibc.specs -E - >/dev/null 2>&1 ||
  need gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf

riscv_gcc() {
  riscv64-unknown-elf-gcc -march=rv32imac -misa-spec=2.2 -mabi=ilp32 --specs=picolibc.specs -Os \
    -ffunction-sections -fdata-sections -I"$root/include" \
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Wvla -Werror "$@"
}

# build_for_riscv NAME ARGUMENT...: links $out/NAME.elf. The minimal start-up code runs no
# constructors.
build_for_riscv() {
  elf=$out/$1.elf
  shift
  riscv_gcc --crt0=minimal -Wl,--gc-sections -Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=2M \
    -Wl,--defsym=__ram=0x80200000,--defsym=__ram_size=2M,--defsym=__stack_size=64K "$@" -o "$elf" >&2
}

# Builds examples/firmware_c as $out/example-riscv-virt.elf.
build_c_example() {
  riscv_gcc -std=c++17 -fno-exceptions -c "$root/src/c/recorder.cpp" -o "$out/recorder-riscv.o"
  build_for_riscv example-riscv-virt -std=c99 "$root/examples/firmware_c/main.c" "$out/recorder-riscv.o"
}
