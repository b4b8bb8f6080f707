// Writes a number in decimal without printf, which would cost firmware too much flash.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

inline constexpr std::size_t max_decimal_size = 10;

// Writes the digits of `value` at `at`, with no NUL, and returns their end. Pre: there is room for
// them; max_decimal_size is always enough.
PROFWIRE_DETAIL_NOINLINE char* write_decimal(char* at, std::uint32_t value) {
  char* end = at + 1;
  for (std::uint32_t rest = value; rest >= 10; rest /= 10) ++end;
  for (char* digit = end; digit != at; value /= 10) *--digit = static_cast<char>('0' + value % 10);
  return end;
}

}  // namespace profwire::detail
