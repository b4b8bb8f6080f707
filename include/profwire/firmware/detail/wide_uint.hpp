// Integer arithmetic wider than 64 bits, for the statistics. It also replaces 64-bit division and
// software floating point, whose library helpers would be larger than the whole recorder.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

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

}  // namespace profwire::detail
