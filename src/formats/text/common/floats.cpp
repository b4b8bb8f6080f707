#include "formats/text/common/floats.hpp"

#include <algorithm>
#include <cfenv>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <string>

#if defined(__MINGW32__) && defined(__SSE__)
#include <xmmintrin.h>
#endif

#include "formats/common/characters.hpp"

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Compile src/formats with -fno-fast-math, as profwire's Meson and CMake files do"
#endif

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
constexpr auto largest_float = static_cast<double>(std::numeric_limits<float>::max());

float float_from(std::uint64_t bits) { return bit_cast<float>(static_cast<std::uint32_t>(bits)); }

bool is_subnormal(FieldType type, std::uint64_t magnitude) {
  return magnitude != 0 && magnitude < layout_of(type).least_normal;
}

// A program that is linked with -ffast-math has the processor take subnormals for zero, even in the
// standard library. This calls `convert` in the default floating-point environment, where it does
// not. Switching is slow, so it is only for numbers that may be subnormal.
template <class Convert>
auto with_subnormals(Convert convert) {
#if defined(__MINGW32__) && defined(__SSE__)
  // MinGW's <cfenv> neither resets nor restores the register that matters.
  const unsigned program_environment = _mm_getcsr();
  _mm_setcsr(_MM_MASK_MASK);
  const volatile auto result = convert();
  _mm_setcsr(program_environment);
#else
  std::fenv_t program_environment;
  std::fegetenv(&program_environment);
  std::fesetenv(FE_DFL_ENV);
  const volatile auto result = convert();  // or the compiler could put its last step off
  std::fesetenv(&program_environment);
#endif
  return result;
}

std::int64_t exponent_of_last_digit(const Decimal& number) {
  return number.exponent - static_cast<std::int64_t>(number.fraction.size());
}

// As protoc and Python do, this reads a float as a double first.
std::uint64_t read_bits(FieldType type, const Decimal& number) {
  const double value = to_double(number);
  if (type == FieldType::float64) return bit_cast<std::uint64_t>(value);
  // Up to halfway to the next power of two, the largest float is still the nearest.
  if (value > largest_float + 0x1p103) return float_layout.infinity;
  return bit_cast<std::uint32_t>(static_cast<float>(std::min(value, largest_float)));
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

// Of all floats, two have a shortest form that goes wrong in a parser that reads a double and then
// narrows it: 7.038531e-26 ends up as another float, and Python finds 3.4028235e+38 too large. For
// those this writes the shortest form of the same value as a double.
char* write_shortest_for_doubles(char* to, std::uint64_t magnitude) {
  const float value = float_from(magnitude);
  const bool comes_back = magnitude != 0x15AE43FD && magnitude != float_layout.infinity - 1;
  return comes_back ? write_shortest(to, value) : write_shortest(to, static_cast<double>(value));
}

char* write_protoc_magnitude(char* to, FieldType type, std::uint64_t magnitude) {
  if (type == FieldType::float64) {
    const auto value = bit_cast<double>(magnitude);
    return write_general(to, value, shortest_digit_count(value) <= 15 ? 15 : 17);
  }
  // protoc checks the 6-digit form with strtof, which reports ERANGE for a subnormal. It takes that
  // for a failure, and so always prints 9 digits.
  const float value = float_from(magnitude);
  const bool is_short = !is_subnormal(type, magnitude) && shortest_digit_count(value) <= 6;
  return write_general(to, value, is_short ? 6 : 9);
}

char* write_json_magnitude(char* to, FieldType type, std::uint64_t magnitude) {
  char* const end = type == FieldType::float64 ? write_shortest(to, bit_cast<double>(magnitude))
                                               : write_shortest_for_doubles(to, magnitude);
  // Python would read "-0" as the integer 0.
  const bool is_whole = std::none_of(to, end, [](char c) { return c == '.' || c == 'e'; });
  return is_whole ? std::copy_n(".0", 2, end) : end;
}

char* write_with_sign(char* to, FieldType type, std::uint64_t bits,
                      char* (*write_magnitude)(char*, FieldType, std::uint64_t)) {
  const std::uint64_t magnitude = bits & ~layout_of(type).sign;
  if (magnitude != bits) *to++ = '-';
  const auto write = [&] { return write_magnitude(to, type, magnitude); };
  return is_subnormal(type, magnitude) ? with_subnormals(write) : write();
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

// Not std::from_chars: libc++ lacks it before 20, and in libstdc++ 11 it refuses subnormals.
double to_double(const Decimal& number) {
  // The decimal point is all that a locale changes, so strtod gets a number that has none.
  const std::size_t size = number.text.size() + sizeof "e-9223372036854775808";
  char usual[64];
  std::string unusual(size > sizeof usual ? size : 0, '\0');
  char* const text = unusual.empty() ? usual : unusual.data();
  char* at = std::copy(number.whole.begin(), number.whole.end(), text);
  at = std::copy(number.fraction.begin(), number.fraction.end(), at);
  *at++ = 'e';
  *std::to_chars(at, text + size - 1, exponent_of_last_digit(number)).ptr = '\0';
  return std::strtod(text, nullptr);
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
  const auto read = [&] { return read_bits(type, number); };
  const bool may_be_subnormal =
      exponent_of_last_digit(number) < std::numeric_limits<float>::min_exponent10;
  return may_be_subnormal ? with_subnormals(read) : read();
}

std::uint64_t infinity_bits(FieldType type) { return layout_of(type).infinity; }

std::uint64_t nan_bits(FieldType type) { return layout_of(type).plain_nan; }

std::uint64_t sign_bit(FieldType type, bool negative) {
  return negative ? layout_of(type).sign : 0;
}

char* write_float_as_protoc(char* to, FieldType type, std::uint64_t bits) {
  return write_with_sign(to, type, bits, write_protoc_magnitude);
}

char* write_float_as_json(char* to, FieldType type, std::uint64_t bits) {
  return write_with_sign(to, type, bits, write_json_magnitude);
}

}  // namespace profwire::detail::textual
