// Converts floating-point numbers to and from decimal text, independently of the locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::textual {

// A number with no sign, in its parts: digits, then optionally a point and digits, then optionally
// an exponent. One of the two runs of digits may be empty.
struct Decimal {
  std::string_view text;
  std::string_view whole;
  std::string_view fraction;
  std::int64_t exponent = 0;  // capped far beyond what any number can use
  bool has_point = false;
  bool complete = false;  // false with no digit at all, or none after the `e`
};

// Reads the longest text at `at` that could be a number, or the start of one.
Decimal scan_decimal(const char* at, const char* end);

// Returns the nearest double, or infinity if the number is too large. Pre: number.complete.
double to_double(const Decimal& number);

// The rest works on a value's bits, as AnyValue holds them. `type` is float32 or float64.

struct FloatLayout {
  std::uint64_t sign;
  std::uint64_t least_normal;
  std::uint64_t infinity;
  std::uint64_t plain_nan;  // quiet, with no sign or payload: the only one that text or JSON has
};

constexpr FloatLayout float_layout(FieldType type) {
  if (type == FieldType::float32) return {0x80000000, 0x00800000, 0x7F800000, 0x7FC00000};
  return {0x8000000000000000, 0x0010000000000000, 0x7FF0000000000000, 0x7FF8000000000000};
}

// Returns the nearest value, or infinity if the number is too large. Pre: number.complete.
std::uint64_t nearest_bits(FieldType type, const Decimal& number);

// Writes a value as protoc or as ProtoJSON does, and returns the end of what it wrote. `to` must
// have room for max_float_size characters.
inline constexpr std::size_t max_float_size = 32;
char* write_float(char* to, FieldType type, std::uint64_t bits, bool as_json);

}  // namespace profwire::detail::textual
