// For programs on the emulated boards: printing figures, and measuring the stack.
#pragma once

#include <cstdint>
#include <string_view>

#include <profwire/firmware/detail/decimal.hpp>

#include "board.hpp"

namespace probes {

inline void print(std::string_view text) { board::write(text); }

inline void print_figure(std::string_view name, std::uint32_t value) {
  char digits[profwire::detail::max_decimal_size];
  const char* const end = profwire::detail::write_decimal(digits, value);
  print(name);
  print(" ");
  print({digits, static_cast<std::size_t>(end - digits)});
  print("\n");
}

// Returns how many bytes of stack `job` uses, up to 2 KiB. It fills the stack below with a pattern,
// and afterwards finds how much of that was overwritten.
[[gnu::noinline]] inline std::uint32_t stack_used_by(void (*job)()) {
  constexpr std::uint32_t paint = 0xC5A3F19E;
  volatile std::uint32_t* top = nullptr;
  asm volatile("mov %0, sp" : "=r"(top));
  volatile std::uint32_t* at = top;
  while (at != top - 512) *--at = paint;
  job();
  while (at != top && *at == paint) ++at;
  return static_cast<std::uint32_t>(top - at) * sizeof paint;
}

}  // namespace probes
