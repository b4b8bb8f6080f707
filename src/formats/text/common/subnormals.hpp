// Prints subnormal numbers with integer arithmetic alone. std::to_chars prints them as 0 when the
// processor flushes them to zero, as it does throughout a program that was linked with -ffast-math.
#pragma once

#include <cstdint>
#include <string>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::textual {

class SubnormalDigits {
 public:
  // Pre: `bits` is a subnormal float32 or float64 with no sign.
  SubnormalDigits(FieldType type, std::uint64_t bits);

  // Writes the number as printf's %g does with `count` digits, from 1 to 17. Returns the end.
  char* write(char* to, int count) const;

 private:
  std::string digits_;  // the significant digits, with no leading zero
  int exponent_ = 0;    // the power of ten of the first digit
};

}  // namespace profwire::detail::textual
