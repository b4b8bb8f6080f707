/* QEMU's RISC-V board `virt`: the cycle counter, the UART and the way out of the emulator. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The emulator counts an instruction as a cycle of 1 ns. */
#define BOARD_HZ 1000000000U

/* NOLINTBEGIN(performance-no-int-to-ptr): devices are at fixed addresses */
#define BOARD_UART_DATA (*(volatile uint8_t*)0x10000000)
#define BOARD_UART_STATUS (*(volatile uint8_t*)0x10000005)
#define BOARD_FINISHER (*(volatile uint32_t*)0x100000)
/* NOLINTEND(performance-no-int-to-ptr) */

static inline uint32_t board_cycles(void) {
  uint32_t cycles;
  __asm__ volatile("rdcycle %0" : "=r"(cycles));
  return cycles;
}

static inline void board_put(char character) {
  const uint8_t has_room = 0x20;
  while ((BOARD_UART_STATUS & has_room) == 0) continue;
  BOARD_UART_DATA = (uint8_t)character;
}

/* The emulator exits with 0 or 1. */
__attribute__((noreturn)) static inline void board_stop(bool success) {
  BOARD_FINISHER = success ? 0x5555 : 0x13333;
  for (;;) continue;
}
