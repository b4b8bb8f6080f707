#include "formats/text/common/floats.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>

#include "formats/common/characters.hpp"

namespace profwire::detail::textual {
namespace {

constexpr auto largest_float = static_cast<double>(std::numeric_limits<float>::max());

struct FloatLayout {
  std::uint64_t sign;
  std::uint64_t infinity;
  std::uint64_t plain_nan;
};

constexpr FloatLayout layout_of(FieldType type) {
  return type == FieldType::float32
             ? FloatLayout{0x80000000, 0x7F800000, 0x7FC00000}
             : FloatLayout{0x8000000000000000, 0x7FF0000000000000, 0x7FF8000000000000};
}

float float_from(std::uint64_t bits) { return bit_cast<float>(static_cast<std::uint32_t>(bits)); }

template <class Float>
int shortest_digit_count(Float value) {
  char text[max_float_size];
  char* const end = std::to_chars(text, std::end(text), value, std::chars_format::scientific).ptr;
  return static_cast<int>(std::count_if(text, std::find(text, end, 'e'), is_digit));
}

template <class Float>
char* write_general(char* to, Float value, int digits) {
  return std::to_chars(to, to + max_float_size, value, std::chars_format::general, digits).ptr;
}

template <class Float>
char* write_shortest(char* to, Float value) {
  return std::to_chars(to, to + max_float_size, value).ptr;
}

// A float's shortest form can fail a reader of doubles: 7.038531e-26 rounds to another float that
// way, and Python finds 3.4028235e+38 too large. The float's value as a double does neither.
char* write_shortest_for_doubles(char* to, float value) {
  char* const end = write_shortest(to, value);
  const double read = to_double(scan_decimal(*to == '-' ? to + 1 : to, end));
  const bool comes_back = read <= largest_float && static_cast<float>(read) == std::fabs(value);
  return comes_back ? end : write_shortest(to, static_cast<double>(value));
}

}  // namespace

Decimal scan_decimal(const char* at, const char* end) {
  const char* const start = at;
  Decimal number;
  at = skip_digits(at, end);
  number.whole = between(start, at);
  number.has_point = at != end && *at == '.';
  if (number.has_point) {
    number.fraction = between(at + 1, skip_digits(at + 1, end));
    at += 1 + number.fraction.size();
  }
  number.complete = !number.whole.empty() || !number.fraction.empty();
  if (number.complete && at != end && to_upper(*at) == 'E') {
    const bool negative = ++at != end && *at == '-';
    if (negative || (at != end && *at == '+')) ++at;
    number.complete = at != end && is_digit(*at);
    constexpr std::int64_t cap = 1'000'000'000'000'000;
    for (; at != end && is_digit(*at); ++at) {
      number.exponent = std::min(cap, number.exponent * 10 + (*at - '0'));
    }
    if (negative) number.exponent = -number.exponent;
  }
  number.text = between(start, at);
  return number;
}

double to_double(const Decimal& number) {
#if defined(__cpp_lib_to_chars) && !defined(PROFWIRE_PORTABLE)
  // It gives no value for a number that is out of range.
  double value = 0;
  const char* const first = number.text.data();
  if (std::from_chars(first, first + number.text.size(), value).ec == std::errc()) return value;
#endif
  return to_double_portably(number);
}

double to_double_portably(const Decimal& number) {
  // The decimal point is all that a locale changes, so strtod gets a number that has none.
  std::string text(number.whole);
  text += number.fraction;
  text += 'e';
  text += std::to_string(number.exponent - static_cast<std::int64_t>(number.fraction.size()));
  return std::strtod(text.c_str(), nullptr);
}

FloatKind kind_of(FieldType type, std::uint64_t bits) {
  const FloatLayout layout = layout_of(type);
  const std::uint64_t magnitude = bits & ~layout.sign;
  if (magnitude < layout.infinity) return FloatKind::finite;
  if (magnitude == layout.infinity) {
    return bits == magnitude ? FloatKind::infinity : FloatKind::minus_infinity;
  }
  return bits == layout.plain_nan ? FloatKind::plain_nan : FloatKind::other_nan;
}

std::uint64_t float_bits(FieldType type, double magnitude, bool negative) {
  const FloatLayout layout = layout_of(type);
  const std::uint64_t sign = negative ? layout.sign : 0;
  if (std::isnan(magnitude)) return sign | layout.plain_nan;
  if (type == FieldType::float64) return sign | bit_cast<std::uint64_t>(magnitude);
  // Up to halfway to the next power of two, the largest float is still the nearest.
  if (magnitude > 0x1.FFFFFFp127) return sign | layout.infinity;
  return sign | bit_cast<std::uint32_t>(static_cast<float>(std::min(magnitude, largest_float)));
}

char* write_float_as_protoc(char* to, FieldType type, std::uint64_t bits) {
  if (type == FieldType::float64) {
    const auto value = bit_cast<double>(bits);
    return write_general(to, value, shortest_digit_count(value) <= 15 ? 15 : 17);
  }
  // protoc's trial of the short form takes the ERANGE that strtof gives a subnormal for a failure.
  const float value = float_from(bits);
  const bool is_short = std::fpclassify(value) != FP_SUBNORMAL && shortest_digit_count(value) <= 6;
  return write_general(to, value, is_short ? 6 : 9);
}

char* write_float_as_json(char* to, FieldType type, std::uint64_t bits) {
  char* const end = type == FieldType::float64 ? write_shortest(to, bit_cast<double>(bits))
                                               : write_shortest_for_doubles(to, float_from(bits));
  // Python would read "-0" as the integer 0.
  const bool is_whole = std::none_of(to, end, [](char c) { return c == '.' || c == 'e'; });
  return is_whole ? std::copy_n(".0", 2, end) : end;
}

}  // namespace profwire::detail::textual
