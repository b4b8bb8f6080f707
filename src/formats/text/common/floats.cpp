#include "formats/text/common/floats.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <string>

#include "formats/common/characters.hpp"
#include "formats/text/common/subnormals.hpp"

// This file must work under -ffast-math. There the compiler assumes that no value is a NaN, an
// infinity or -0.0, and the processor treats subnormals as zero. So such values are handled only as
// bits, and never by floating-point operations.

namespace profwire::detail::textual {
namespace {

struct FloatLayout {
  std::uint64_t sign;
  std::uint64_t least_normal;
  std::uint64_t infinity;
  std::uint64_t plain_nan;
};

constexpr FloatLayout float_layout{0x80000000, 0x00800000, 0x7F800000, 0x7FC00000};
constexpr FloatLayout double_layout{0x8000000000000000,
                                    0x0010000000000000,
                                    0x7FF0000000000000,
                                    0x7FF8000000000000};

constexpr FloatLayout layout_of(FieldType type) {
  return type == FieldType::float32 ? float_layout : double_layout;
}

constexpr std::size_t max_unsigned_size = max_float_size - 1;
constexpr std::uint64_t largest_float_as_double = 0x47EFFFFFE0000000;

float float_from(std::uint64_t bits) { return bit_cast<float>(static_cast<std::uint32_t>(bits)); }

bool is_subnormal(FieldType type, std::uint64_t magnitude) {
  return magnitude != 0 && magnitude < layout_of(type).least_normal;
}

// Whether a nonzero number is at least 1. This tells overflow from underflow, for both of which
// strtod reports ERANGE.
bool is_at_least_one(const Decimal& number) {
  const std::size_t first = number.text.find_first_not_of("0.");
  const std::size_t zeros = first > number.whole.size() ? first - 1 : first;
  return number.exponent + static_cast<std::int64_t>(number.whole.size()) >
         static_cast<std::int64_t>(zeros);
}

std::uint64_t double_bits_portably(const Decimal& number) {
  // The decimal point is all that a locale changes, so strtod gets a number that has none.
  std::string text(number.whole);
  text += number.fraction;
  text += 'e';
  text += std::to_string(number.exponent - static_cast<std::int64_t>(number.fraction.size()));
  errno = 0;
  const double value = std::strtod(text.c_str(), nullptr);
  if (errno == ERANGE && is_at_least_one(number)) return double_layout.infinity;
  return bit_cast<std::uint64_t>(value);
}

std::uint64_t double_bits(const Decimal& number) {
#if defined(__cpp_lib_to_chars) && !defined(PROFWIRE_PORTABLE)
  // from_chars gives no value for a number that is out of range, so that case falls back to strtod.
  double value = 0;
  const char* const first = number.text.data();
  if (std::from_chars(first, first + number.text.size(), value).ec == std::errc()) {
    return bit_cast<std::uint64_t>(value);
  }
#endif
  return double_bits_portably(number);
}

// Converts the bits of a non-negative double to those of the nearest float, with ties going to the
// even one. A cast would flush subnormal results to zero under -ffast-math.
std::uint64_t narrow_to_float(std::uint64_t bits) {
  constexpr unsigned extra_bits = 52 - 23;
  constexpr std::uint64_t halfway_past_largest = largest_float_as_double + (1U << (extra_bits - 1));
  // Up to halfway to the next power of two, the largest float is still the nearest.
  if (bits > halfway_past_largest) return float_layout.infinity;
  if (bits >= largest_float_as_double) return float_layout.infinity - 1;

  const int exponent = static_cast<int>(bits >> 52U) - 1023 + 127;
  if (exponent < -23) return 0;  // below half of the least subnormal
  const std::uint64_t mantissa = bits % double_layout.least_normal + double_layout.least_normal;
  const unsigned dropped = extra_bits + static_cast<unsigned>(std::max(1 - exponent, 0));
  const std::uint64_t below_half = (std::uint64_t{1} << (dropped - 1)) - 1;
  const std::uint64_t rounded = (mantissa + below_half + (mantissa >> dropped & 1U)) >> dropped;
  // `rounded` includes the mantissa's implicit leading bit, which carries into the exponent field.
  // That is why 1 is subtracted from the exponent first.
  return (static_cast<std::uint64_t>(std::max(exponent - 1, 0)) << 23U) + rounded;
}

bool reads_back(const char* text, const char* end, FieldType type, std::uint64_t magnitude) {
  return nearest_bits(type, scan_decimal(text, end)) == magnitude;
}

template <class Float>
int shortest_digit_count(Float value) {
  char text[max_float_size];
  char* const end = std::to_chars(text, std::end(text), value, std::chars_format::scientific).ptr;
  return static_cast<int>(std::count_if(text, std::find(text, end, 'e'), is_digit));
}

template <class Float>
char* write_general(char* to, Float value, int digits) {
  return std::to_chars(to, to + max_unsigned_size, value, std::chars_format::general, digits).ptr;
}

template <class Float>
char* write_shortest(char* to, Float value) {
  return std::to_chars(to, to + max_unsigned_size, value).ptr;
}

// A float's shortest form can go wrong in a parser that reads a double and then narrows it:
// 7.038531e-26 ends up as another float, and Python finds 3.4028235e+38 too large. In those cases
// this writes the shortest form of the same value as a double.
char* write_shortest_for_doubles(char* to, std::uint64_t magnitude) {
  const float value = float_from(magnitude);
  char* const end = write_shortest(to, value);
  const std::uint64_t read = double_bits(scan_decimal(to, end));
  const bool comes_back = read <= largest_float_as_double && narrow_to_float(read) == magnitude;
  return comes_back ? end : write_shortest(to, static_cast<double>(value));
}

char* write_shortest_subnormal(char* to, FieldType type, std::uint64_t magnitude) {
  constexpr int always_enough = 17;
  const SubnormalDigits digits(type, magnitude);
  for (int count = 1; count < always_enough; ++count) {
    char* const end = digits.write(to, count);
    if (reads_back(to, end, type, magnitude)) return end;
  }
  return digits.write(to, always_enough);
}

// Writes the sign if there is one, and returns the bits without it.
std::uint64_t write_sign(char*& to, FieldType type, std::uint64_t bits) {
  const std::uint64_t magnitude = bits & ~layout_of(type).sign;
  if (magnitude != bits) *to++ = '-';
  return magnitude;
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

double to_double(const Decimal& number) { return bit_cast<double>(double_bits(number)); }

double to_double_portably(const Decimal& number) {
  return bit_cast<double>(double_bits_portably(number));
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

std::uint64_t nearest_bits(FieldType type, const Decimal& number) {
  const std::uint64_t bits = double_bits(number);
  return type == FieldType::float64 ? bits : narrow_to_float(bits);
}

std::uint64_t infinity_bits(FieldType type) { return layout_of(type).infinity; }

std::uint64_t nan_bits(FieldType type) { return layout_of(type).plain_nan; }

std::uint64_t sign_bit(FieldType type, bool negative) {
  return negative ? layout_of(type).sign : 0;
}

char* write_float_as_protoc(char* to, FieldType type, std::uint64_t bits) {
  const std::uint64_t magnitude = write_sign(to, type, bits);
  if (is_subnormal(type, magnitude)) {
    const SubnormalDigits digits(type, magnitude);
    // protoc checks the 6-digit form with strtof, which reports ERANGE for a subnormal. It takes
    // that for a failure, and so always prints 9 digits.
    if (type == FieldType::float32) return digits.write(to, 9);
    char* const end = digits.write(to, 15);
    return reads_back(to, end, type, magnitude) ? end : digits.write(to, 17);
  }
  if (type == FieldType::float64) {
    const auto value = bit_cast<double>(magnitude);
    return write_general(to, value, shortest_digit_count(value) <= 15 ? 15 : 17);
  }
  const float value = float_from(magnitude);
  return write_general(to, value, shortest_digit_count(value) <= 6 ? 6 : 9);
}

char* write_float_as_json(char* to, FieldType type, std::uint64_t bits) {
  const std::uint64_t magnitude = write_sign(to, type, bits);
  if (is_subnormal(type, magnitude)) return write_shortest_subnormal(to, type, magnitude);
  char* const end = type == FieldType::float64 ? write_shortest(to, bit_cast<double>(magnitude))
                                               : write_shortest_for_doubles(to, magnitude);
  // Python would read "-0" as the integer 0.
  const bool is_whole = std::none_of(to, end, [](char c) { return c == '.' || c == 'e'; });
  return is_whole ? std::copy_n(".0", 2, end) : end;
}

}  // namespace profwire::detail::textual
