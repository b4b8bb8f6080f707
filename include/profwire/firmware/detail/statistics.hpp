// Computes an op's statistics in microseconds from its sums in ticks. It uses neither 64-bit
// division nor floating point, whose library helpers would be larger than the whole recorder.
// Where the rate `hz` is 0, which means unknown, the results stay in ticks.
#pragma once

#include <profwire/firmware/detail/recording.hpp>

namespace profwire::detail {

// An unsigned integer of 320 bits, in 32-bit limbs with the least significant first. No operation
// checks for overflow: every result must fit.
class WideUint {
 public:
  static constexpr std::size_t limb_count = 10;

  // Makes value * 2^(32 * limb). One loop sets every limb, since zeroing them first would call
  // memset and deepen the stack.
  PROFWIRE_DETAIL_NOINLINE explicit WideUint(std::uint64_t value, std::size_t limb = 0) {
    for (std::size_t i = 0; i != limb_count; ++i) {
      limbs[i] = i >= limb ? static_cast<std::uint32_t>(value) : 0;
      if (i >= limb) value >>= 32U;
    }
  }

  std::uint32_t limbs[limb_count];

  // Returns the 64 bits that start at `limb`.
  PROFWIRE_DETAIL_INLINE std::uint64_t bits_at(std::size_t limb) const {
    return std::uint64_t{limbs[limb + 1]} << 32U | limbs[limb];
  }

  PROFWIRE_DETAIL_NOINLINE void multiply(std::uint32_t factor) {
    std::uint64_t carry = 0;
    for (std::uint32_t& limb : limbs) {
      carry += std::uint64_t{limb} * factor;
      limb = static_cast<std::uint32_t>(carry);
      carry >>= 32U;
    }
  }

  // Subtracts a * b * 2^(32 * limb).
  PROFWIRE_DETAIL_NOINLINE void subtract_product(std::uint32_t a, std::uint32_t b,
                                                 std::size_t limb) {
    for (std::uint64_t owed = std::uint64_t{a} * b; owed != 0 && limb < limb_count; ++limb) {
      const auto low = static_cast<std::uint32_t>(owed);
      owed = (owed >> 32U) + (limbs[limb] < low ? 1 : 0);
      limbs[limb] -= low;
    }
  }

  // Divides in place, one bit at a time, and returns the remainder. Pre: divisor != 0.
  PROFWIRE_DETAIL_NOINLINE std::uint32_t divide(std::uint32_t divisor) {
    std::uint32_t rest = 0;
    for (std::size_t i = limb_count; i-- != 0;) {
      std::uint32_t limb = limbs[i];
      if ((rest | limb) == 0) continue;
      for (int step = 0; step < 32; ++step) {
        const bool carried = (rest >> 31U) != 0;
        rest = rest << 1U | limb >> 31U;
        limb <<= 1U;
        if (carried || rest >= divisor) {
          rest -= divisor;
          limb |= 1U;
        }
      }
      limbs[i] = limb;
    }
    return rest;
  }
};

// The square root, rounded down.
inline std::uint32_t square_root(std::uint64_t value) {
  std::uint32_t root = 0;
  for (std::uint32_t trial = 0x80000000U; trial != 0; trial >>= 1U) {
    if (std::uint64_t{root | trial} * (root | trial) <= value) root |= trial;
  }
  return root;
}

// The float nearest to mantissa * 2^exponent. Pre: that is a normal float, and mantissa >= 2^30.
inline float make_float(std::uint32_t mantissa, int exponent) {
  if (mantissa < 0x80000000U) {
    mantissa <<= 1U;
    --exponent;
  }
  // The mantissa's leading one is not masked off: it adds 1 to the exponent's bits, hence the -1. A
  // carry from rounding goes there too.
  const auto biased = static_cast<std::uint32_t>(exponent + 31 + 127 - 1);
  return bit_cast<float>((biased << 23U) + (mantissa >> 8U) + (mantissa >> 7U & 1U));
}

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

// The mean is truncated, as TFLite's is. The minimum is rounded, so the mean is raised to it where
// it would be less. Pre: sums.count != 0.
PROFWIRE_DETAIL_NOINLINE std::int64_t average(const OpSums& sums, std::uint32_t hz) {
  const std::int64_t shortest = to_microseconds(sums.shortest, hz);
  WideUint total(static_cast<std::uint64_t>(to_microseconds(sums.sum, hz)));
  total.divide(sums.count);
  const auto mean = static_cast<std::int64_t>(total.bits_at(0));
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
