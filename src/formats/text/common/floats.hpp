// Floating-point numbers to and from decimal, whatever the locale.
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

// As much as can belong to a number that starts at `at`.
Decimal scan_decimal(const char* at, const char* end);

// The nearest double, or infinity. Pre: number.complete.
double to_double(const Decimal& number);
// The same with only the C library, for standard libraries that lack std::from_chars for doubles.
double to_double_portably(const Decimal& number);

// The rest work on a value's bits, as AnyValue holds them. `type` is float32 or float64.

enum class FloatKind : std::uint8_t { finite, infinity, minus_infinity, plain_nan, other_nan };

FloatKind kind_of(FieldType type, std::uint64_t bits);

// The nearest value of the type, or infinity. Pre: number.complete.
std::uint64_t nearest_bits(FieldType type, const Decimal& number);
std::uint64_t infinity_bits(FieldType type);
std::uint64_t nan_bits(FieldType type);
// To be joined to any of those three with |.
std::uint64_t sign_bit(FieldType type, bool negative);

inline constexpr std::size_t max_float_size = 32;

// Pre, for both: the value is finite, and `to` has room for max_float_size. They return the end.

// printf's %g with 6 digits (15 for a double) where that reads back the same, else with 9 (17).
char* write_float_as_protoc(char* to, FieldType type, std::uint64_t bits);
// The fewest digits that come back the same through a reader that holds every number as a double.
char* write_float_as_json(char* to, FieldType type, std::uint64_t bits);

}  // namespace profwire::detail::textual
