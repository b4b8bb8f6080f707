// The BBC micro:bit, whose nRF51 is a Cortex-M0 with no SysTick: TIMER1 and the UART.
#include "../board.hpp"

namespace board {
namespace {

constexpr std::uintptr_t timer_start = 0x40009000;
constexpr std::uintptr_t timer_capture = 0x40009040;
constexpr std::uintptr_t timer_width = 0x40009508;
constexpr std::uintptr_t timer_prescaler = 0x40009510;
constexpr std::uintptr_t timer_captured = 0x40009540;

constexpr std::uintptr_t uart_start_sending = 0x40002008;
constexpr std::uintptr_t uart_sent = 0x4000211C;
constexpr std::uintptr_t uart_enable = 0x40002500;
constexpr std::uintptr_t uart_send_pin = 0x4000250C;
constexpr std::uintptr_t uart_data = 0x4000251C;
constexpr std::uintptr_t uart_baud_rate = 0x40002524;

}  // namespace

// No op may take a whole period, which is 65 ms at this rate.
const std::uint32_t tick_hz = 1000000;
const unsigned counter_bits = 16;

void start() {
  register_at(timer_width) = 0;      // 16 bits
  register_at(timer_prescaler) = 4;  // 16 MHz / 2^4
  register_at(timer_start) = 1;
  register_at(uart_send_pin) = 24;
  register_at(uart_baud_rate) = 0x01D7E000;  // 115,200
  register_at(uart_enable) = 4;
  register_at(uart_start_sending) = 1;
}

std::uint32_t read_ticks() {
  register_at(timer_capture) = 1;
  return register_at(timer_captured);
}

bool write(profwire::Bytes bytes) {
  for (const std::uint8_t byte : bytes) {
    register_at(uart_sent) = 0;
    register_at(uart_data) = byte;
    while (register_at(uart_sent) == 0) continue;
  }
  return true;
}

}  // namespace board
