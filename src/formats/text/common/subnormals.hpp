// Subnormal numbers in decimal. std::to_chars prints them as 0 once the processor is set to flush
// them, as it is in all of a program that was linked with -ffast-math.
#pragma once

#include <cstdint>
#include <string>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::textual {

class SubnormalDigits {
 public:
  // Pre: `bits` is a subnormal float32 or float64 with no sign.
  SubnormalDigits(FieldType type, std::uint64_t bits);

  // As printf's %g with that many digits, from 1 to 17. Returns the end.
  char* write(char* to, int count) const;

 private:
  std::string digits_;  // the first is not 0
  int exponent_ = 0;    // of the first digit
};

}  // namespace profwire::detail::textual
