// Arm's MPS2 with a Cortex-M4: SysTick and the first CMSDK UART.
#include "../board.hpp"

namespace board {
namespace {

constexpr std::uintptr_t systick_control = 0xE000E010;
constexpr std::uintptr_t systick_reload = 0xE000E014;
constexpr std::uintptr_t systick_value = 0xE000E018;
constexpr std::uint32_t enable_on_core_clock = 0b101;

constexpr std::uintptr_t uart_data = 0x40004000;
constexpr std::uintptr_t uart_state = 0x40004004;
constexpr std::uintptr_t uart_control = 0x40004008;
constexpr std::uintptr_t uart_baud_divider = 0x40004010;
constexpr std::uint32_t transmit = 1;  // enabled in the control register, busy in the state

}  // namespace

const std::uint32_t tick_hz = 25000000;
const unsigned counter_bits = 24;

void start() {
  register_at(systick_reload) = 0xFFFFFF;  // the full range, so that it wraps at 2^24
  register_at(systick_value) = 0;
  register_at(systick_control) = enable_on_core_clock;
  register_at(uart_baud_divider) = tick_hz / 115200;
  register_at(uart_control) = transmit;
}

// SysTick counts down.
std::uint32_t read_ticks() { return ~register_at(systick_value); }

bool write(profwire::Bytes bytes) {
  for (const std::uint8_t byte : bytes) {
    while ((register_at(uart_state) & transmit) != 0) continue;
    register_at(uart_data) = byte;
  }
  return true;
}

}  // namespace board
