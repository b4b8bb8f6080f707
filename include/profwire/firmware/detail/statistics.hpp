// Computes an op's statistics in microseconds from its sums in ticks, with integer arithmetic only.
// Where the rate `hz` is 0, which means unknown, the results stay in ticks.
#pragma once

#include <profwire/firmware/detail/recording.hpp>
#include <profwire/firmware/detail/wide_uint.hpp>

namespace profwire::detail {

// Rounds to the nearest microsecond, and saturates at INT64_MAX.
PROFWIRE_DETAIL_NOINLINE std::int64_t to_microseconds(std::uint64_t ticks, std::uint32_t hz) {
  WideUint value(ticks);
  bool round_up = false;
  if (hz != 0) {
    value.multiply(microseconds_per_second);
    const std::uint32_t rest = value.divide(hz);
    round_up = rest >= hz - rest;
  }
  if (value.limbs[2] != 0 || value.bits_at(0) >= INT64_MAX) return INT64_MAX;
  return static_cast<std::int64_t>(value.bits_at(0)) + (round_up ? 1 : 0);
}

// Divides without linking the compiler's helper for 64-bit division. Pre: dividend >= 0 and divisor
// != 0.
PROFWIRE_DETAIL_NOINLINE std::int64_t divided(std::int64_t dividend, std::uint32_t divisor) {
  WideUint value(static_cast<std::uint64_t>(dividend));
  value.divide(divisor);
  return static_cast<std::int64_t>(value.bits_at(0));
}

// The mean is truncated, as TFLite's is. The minimum is rounded, so the mean is raised to it where
// it would be less. Pre: sums.count != 0.
PROFWIRE_DETAIL_NOINLINE std::int64_t average(const OpSums& sums, std::uint32_t hz) {
  const std::int64_t shortest = to_microseconds(sums.shortest, hz);
  const std::int64_t mean = divided(to_microseconds(sums.sum, hz), sums.count);
  return mean < shortest ? shortest : mean;
}

struct Spread {
  float variance;  // of the population, as TFLite's is
  float deviation;
};

// Computes the variance as (count * squares - sum^2) / count^2, and its square root. The
// subtraction is exact, so a long op that hardly varies loses nothing to cancellation. Pre:
// sums.count != 0.
PROFWIRE_DETAIL_NOINLINE Spread spread_of(const OpSums& sums, std::uint32_t hz) {
  // `value` is a fixed-point number with four limbs, or 128 bits, after the point. The scaling
  // below divides by at most 2^88, which leaves 40 significant bits.
  constexpr std::size_t fraction_limbs = 4;
  WideUint value(sums.squares_low, fraction_limbs);
  value.limbs[fraction_limbs + 2] = sums.squares_high;
  value.multiply(sums.count);
  const auto low = static_cast<std::uint32_t>(sums.sum);
  const auto high = static_cast<std::uint32_t>(sums.sum >> 32U);
  value.subtract_product(low, low, fraction_limbs);
  value.subtract_product(low, high, fraction_limbs + 1);
  value.subtract_product(high, low, fraction_limbs + 1);
  value.subtract_product(high, high, fraction_limbs + 2);
  // A variance is in squared units, so the unit is converted twice, as well as dividing by count^2.
  for (int twice = 0; twice < 2; ++twice) {
    if (hz != 0) value.multiply(microseconds_per_second);
    if (hz != 0) value.divide(hz);
    value.divide(sums.count);
  }

  // Convert the top 64 bits to the form mantissa * 2^exponent.
  std::size_t top = WideUint::limb_count - 1;
  while (top != 0 && value.limbs[top] == 0) --top;
  if (top == 0) return {0, 0};
  std::uint64_t mantissa = value.bits_at(top - 1);
  int exponent = 32 * (static_cast<int>(top) - 1 - static_cast<int>(fraction_limbs));
  // Normalize by two bits at a time, so that the exponent stays even and can be halved for the
  // root.
  for (; (mantissa >> 62U) == 0; mantissa <<= 2U) exponent -= 2;
  return {make_float(static_cast<std::uint32_t>(mantissa >> 32U), exponent + 32),
          make_float(square_root(mantissa), exponent / 2)};
}

}  // namespace profwire::detail
