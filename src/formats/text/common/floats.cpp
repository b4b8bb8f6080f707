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

// As printf's %g does, with `few` digits if they read back as the same value and else with `many`.
template <class Float>
char* write_as_protoc(char* to, char* limit, Float value, int few, int many) {
  char* const shortest = std::to_chars(to, limit, value, std::chars_format::scientific).ptr;
  const bool is_short = std::count_if(to, std::find(to, shortest, 'e'), is_digit) <= few;
  return std::to_chars(to, limit, value, std::chars_format::general, is_short ? few : many).ptr;
}

// With the fewest digits that read back as the same value.
template <class Float>
char* write_as_json(char* to, char* limit, Float value) {
  char* const end = std::to_chars(to, limit, value).ptr;
  // Python would read "-0" as the integer 0.
  const bool is_whole = std::none_of(to, end, [](char c) { return c == '.' || c == 'e'; });
  return is_whole ? std::copy_n(".0", 2, end) : end;
}

char* write_magnitude(char* to, FieldType type, std::uint64_t bits, bool as_json) {
  char* const limit = to + max_float_size - 1;  // a sign may have taken one
  if (type == FieldType::float64) {
    const auto value = bit_cast<double>(bits);
    return as_json ? write_as_json(to, limit, value) : write_as_protoc(to, limit, value, 15, 17);
  }
  const auto value = bit_cast<float>(static_cast<std::uint32_t>(bits));
  // protoc checks the 6-digit form with strtof, and takes its ERANGE for a subnormal as a failure.
  const int few = bits < float_layout(type).least_normal ? 9 : 6;
  if (!as_json) return write_as_protoc(to, limit, value, few, 9);
  // Two floats have a shortest form that goes wrong in a parser that reads a double and narrows it:
  // 7.038531e-26 ends up as another float, and Python finds 3.4028235e+38 too large.
  const bool comes_back = bits != 0x15AE43FD && bits != float_layout(type).infinity - 1;
  return comes_back ? write_as_json(to, limit, value)
                    : write_as_json(to, limit, static_cast<double>(value));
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

std::uint64_t nearest_bits(FieldType type, const Decimal& number) {
  // As protoc and Python do, this reads a float as a double first.
  const auto read = [&]() -> std::uint64_t {
    const double value = to_double(number);
    if (type == FieldType::float64) return bit_cast<std::uint64_t>(value);
    // Up to halfway to the next power of two, the largest float is still the nearest.
    const auto largest = static_cast<double>(std::numeric_limits<float>::max());
    if (value > largest + 0x1p103) return float_layout(type).infinity;
    return bit_cast<std::uint32_t>(static_cast<float>(std::min(value, largest)));
  };
  const bool may_be_subnormal =
      exponent_of_last_digit(number) < std::numeric_limits<float>::min_exponent10;
  return may_be_subnormal ? with_subnormals(read) : read();
}

char* write_float(char* to, FieldType type, std::uint64_t bits, bool as_json) {
  const FloatLayout layout = float_layout(type);
  const std::uint64_t magnitude = bits & ~layout.sign;
  if (magnitude >= layout.infinity) {
    std::string_view name = as_json ? R"("NaN")" : "nan";
    if (bits == layout.infinity) name = as_json ? R"("Infinity")" : "inf";
    if (bits == (layout.sign | layout.infinity)) name = as_json ? R"("-Infinity")" : "-inf";
    return std::copy(name.begin(), name.end(), to);
  }
  if (magnitude != bits) *to++ = '-';
  const auto write = [&] { return write_magnitude(to, type, magnitude, as_json); };
  return magnitude != 0 && magnitude < layout.least_normal ? with_subnormals(write) : write();
}

}  // namespace profwire::detail::textual
