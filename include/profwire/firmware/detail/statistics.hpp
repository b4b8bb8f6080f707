// An op's figures in microseconds, from its exact sums in ticks. A rate of 0 leaves them in ticks.
#pragma once

#include <profwire/firmware/detail/recording.hpp>
#include <profwire/firmware/detail/wide.hpp>

namespace profwire::detail {

// Rounded to the nearest, and capped at what the schema holds.
PROFWIRE_DETAIL_NOINLINE std::int64_t to_microseconds(std::uint64_t ticks, std::uint32_t hz) {
  Wide value(ticks);
  bool round_up = false;
  if (hz != 0) {
    value.multiply(microseconds_per_second);
    const std::uint32_t rest = value.divide(hz);
    round_up = rest >= hz - rest;
  }
  if (value.limbs[2] != 0 || value.bits_at(0) >= INT64_MAX) return INT64_MAX;
  return static_cast<std::int64_t>(value.bits_at(0)) + (round_up ? 1 : 0);
}

// Pre: dividend >= 0 and divisor != 0.
PROFWIRE_DETAIL_NOINLINE std::int64_t divided(std::int64_t dividend, std::uint32_t divisor) {
  Wide value(static_cast<std::uint64_t>(dividend));
  value.divide(divisor);
  return static_cast<std::int64_t>(value.bits_at(0));
}

// Truncated, as TFLite's is, but not to less than the rounded minimum. Pre: sums.count != 0.
PROFWIRE_DETAIL_NOINLINE std::int64_t average(const OpSums& sums, std::uint32_t hz) {
  const std::int64_t shortest = to_microseconds(sums.shortest, hz);
  const std::int64_t mean = divided(to_microseconds(sums.sum, hz), sums.count);
  return mean < shortest ? shortest : mean;
}

struct Spread {
  float variance;  // of the population, as TFLite's is
  float deviation;
};

// (count * squares - sum^2) / count^2. The difference is exact, so a long op that hardly varies
// loses nothing to cancellation. Pre: sums.count != 0.
PROFWIRE_DETAIL_NOINLINE Spread spread_of(const OpSums& sums, std::uint32_t hz) {
  // The divisions take away at most 88 bits, which leaves 40 of these 128.
  constexpr std::size_t point = 4;
  Wide value(sums.squares_low, point);
  value.limbs[point + 2] = sums.squares_high;
  value.multiply(sums.count);
  const auto low = static_cast<std::uint32_t>(sums.sum);
  const auto high = static_cast<std::uint32_t>(sums.sum >> 32U);
  value.subtract_product(low, low, point);
  value.subtract_product(low, high, point + 1);
  value.subtract_product(high, low, point + 1);
  value.subtract_product(high, high, point + 2);
  for (int twice = 0; twice < 2; ++twice) {
    if (hz != 0) value.multiply(microseconds_per_second);
    if (hz != 0) value.divide(hz);
    value.divide(sums.count);
  }

  std::size_t top = Wide::limb_count - 1;
  while (top != 0 && value.limbs[top] == 0) --top;
  if (top == 0) return {0, 0};
  std::uint64_t mantissa = value.bits_at(top - 1);
  int exponent = 32 * (static_cast<int>(top) - 1 - static_cast<int>(point));
  // Two bits at a time, so that the root's exponent is whole.
  for (; (mantissa >> 62U) == 0; mantissa <<= 2U) exponent -= 2;
  return {make_float(static_cast<std::uint32_t>(mantissa >> 32U), exponent + 32),
          make_float(square_root(mantissa), exponent / 2)};
}

}  // namespace profwire::detail
