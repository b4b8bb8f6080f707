// What the program needs of a board. Each file in boards/ is one.
#pragma once

#include <cstdint>

#include <profwire/wire/bytes.hpp>

namespace board {

// Starts the counter and the UART.
void start();

std::uint32_t read_ticks();
extern const std::uint32_t tick_hz;
extern const unsigned counter_bits;

bool write(profwire::Bytes bytes);

inline volatile std::uint32_t& register_at(std::uintptr_t address) {
  return *reinterpret_cast<volatile std::uint32_t*>(address);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace board

// The program. startup.cpp calls it, and ends the emulator with its verdict.
bool run();
