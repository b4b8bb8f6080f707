# shellcheck shell=sh
# Running firmware under QEMU. Sourced by arm.sh and riscv.sh.
# shellcheck disable=SC2154 # root
# shellcheck source=scripts/packages.sh
. "$root/scripts/packages.sh"

# The ELF files stay here, for nm and the like.
out=$root/build-firmware
mkdir -p "$out"

# run_on BOARD NAME: prints what the UART sends. An instruction takes 1 ns, so timings repeat exactly.
run_on() {
  if [ "$1" = riscv-virt ]; then
    need qemu-system-misc=qemu-system-riscv32
    emulator='qemu-system-riscv32 -machine virt -bios none'
  else
    need qemu-system-arm=qemu-system-arm
    emulator="qemu-system-arm -machine $1 -semihosting"
  fi
  # Through a file, as the emulated UART would wait for ever on a closed pipe.
  status=0
  # shellcheck disable=SC2086 # the command is split on purpose
  timeout 120 $emulator -nodefaults -display none -serial "file:$out/$2.log" \
    -icount shift=0,sleep=off -kernel "$out/$2.elf" </dev/null 2>"$out/$2.err" || status=$?
  cat "$out/$2.log"
  [ $status = 0 ] || { cat "$out/$2.err" && echo "$2 failed on $1"; } >&2
  return $status
}
