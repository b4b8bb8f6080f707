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

// The functions below take and return a value's bits, as AnyValue holds them. `type` is float32 or
// float64.

// plain_nan is the quiet NaN with no sign or payload, the only one that survives printing and
// parsing.
enum class FloatKind : std::uint8_t { finite, infinity, minus_infinity, plain_nan, other_nan };

FloatKind kind_of(FieldType type, std::uint64_t bits);

// Returns the nearest value of `type`, or infinity if the number is too large. Pre:
// number.complete.
std::uint64_t nearest_bits(FieldType type, const Decimal& number);
std::uint64_t infinity_bits(FieldType type);
std::uint64_t nan_bits(FieldType type);
// Returns the sign bit if `negative`, to be combined by | with a result of the three functions
// above.
std::uint64_t sign_bit(FieldType type, bool negative);

inline constexpr std::size_t max_float_size = 32;

// The two functions below write a finite value at `to`, which must have room for max_float_size
// characters. They return the end of what they wrote.

// Writes as printf's %g does, with 6 digits if that reads back as the same value and otherwise with
// 9. For a double the counts are 15 and 17.
char* write_float_as_protoc(char* to, FieldType type, std::uint64_t bits);
// Writes the fewest digits that read back as the same value, even in a JSON parser that holds every
// number as a double.
char* write_float_as_json(char* to, FieldType type, std::uint64_t bits);

}  // namespace profwire::detail::textual
