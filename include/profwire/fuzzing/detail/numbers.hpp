// Generates and mutates numbers, favouring the edges of their range. Each is returned as its bits,
// as in AnyValue::bits.
#pragma once

#include <cstdint>
#include <limits>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/random.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// The width in bits of a stored value. Pre: `type` is a number or an enum.
constexpr unsigned width_of(FieldType type) {
  const FieldType stored = stored_as(type);
  const bool wide =
      stored == FieldType::int64 || stored == FieldType::uint64 || stored == FieldType::float64;
  return wide ? 64 : 32;
}

// The result may have bits above `width`, which are dropped when it is stored.
inline std::uint64_t random_integer(Rng& random, unsigned width) {
  const std::uint64_t sign = std::uint64_t{1} << (width - 1);
  switch (random.below(6)) {
    case 0: {
      const std::uint64_t edges[] = {0, 1, UINT64_MAX, sign, sign - 1};
      return random.pick(edges);
    }
    case 1: {  // next to a power of two, where a varint grows or a narrower type overflows
      const std::uint64_t power = std::uint64_t{1} << random.below(width);
      const std::uint64_t neighbour = power + random.below(3) - 1;
      return random.one_in(4) ? 0 - neighbour : neighbour;
    }
    case 2: {
      const std::uint64_t bits = random.bits() >> (64 - width);
      return bits >> random.below(width);
    }
    default: {
      const std::uint64_t low_value = random.mostly_low(256);
      return random.one_in(8) ? 0 - low_value : low_value;
    }
  }
}

// The special values are built as bits, because under -ffast-math the compiler may mishandle a NaN,
// an infinity or a subnormal.
template <class Float, class Bits>
std::uint64_t random_float(Rng& random) {
  using Limits = std::numeric_limits<Float>;
  constexpr Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);
  constexpr Bits least_normal = Bits{1} << (Limits::digits - 1);
  constexpr Bits infinity = sign - least_normal;
  const Bits edges[] = {0,
                        bit_cast<Bits>(Float{1}),
                        infinity,
                        infinity + least_normal / 2,  // the quiet NaN
                        infinity - 1,                 // the largest finite value
                        least_normal,
                        1,  // the least subnormal
                        bit_cast<Bits>(Limits::epsilon())};
  Bits magnitude = 0;
  switch (random.below(8)) {
    case 0: return static_cast<Bits>(random.bits());
    case 1:
    case 2: magnitude = random.pick(edges); break;
    case 3:
    case 4: magnitude = bit_cast<Bits>(static_cast<Float>(random.mostly_low(65536)) / 8); break;
    default: {  // like a measurement: any mantissa, and a magnitude between 2^-32 and 2^32
      const auto scale = static_cast<Bits>(least_normal * random.mostly_low(32));
      magnitude = bit_cast<Bits>(Float{1}) + static_cast<Bits>(random.bits()) % least_normal;
      magnitude = random.one_in(2) ? magnitude + scale : magnitude - scale;
    }
  }
  return random.one_in(4) ? magnitude | sign : magnitude;
}

inline std::uint64_t random_number(Rng& random, FieldType type) {
  if (type == FieldType::boolean) return random.below(2);
  if (type == FieldType::float32) return random_float<float, std::uint32_t>(random);
  if (type == FieldType::float64) return random_float<double, std::uint64_t>(random);
  return random_integer(random, width_of(type));
}

// Changes `bits` a little, as an integer. That suits a float too: a small step gives a neighbouring
// value, and a large one changes the mantissa or the exponent.
inline std::uint64_t nearby_number(Rng& random, std::uint64_t bits, unsigned width) {
  const std::uint64_t bit = std::uint64_t{1} << random.below(width);
  switch (random.below(8)) {
    case 0:
    case 1: return bits + 1 + random.mostly_low(16);
    case 2:
    case 3: return bits - 1 - random.mostly_low(16);
    case 4: return bits + bit;
    case 5: return bits - bit;
    case 6: return 0 - bits;
    default: return random.one_in(2) ? bits * 2 : bits / 2;
  }
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
