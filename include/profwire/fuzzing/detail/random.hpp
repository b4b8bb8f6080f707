// The mutator's random number generator. Unlike the standard distributions, it gives the same
// numbers on every platform.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/wire/detail/compiler.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED
namespace profwire::detail::mutation {

// Draw at most one number in an expression whose order of evaluation is unspecified, such as the
// arguments of a call. Otherwise the results depend on the compiler.
class Rng {
 public:
  explicit Rng(std::uint64_t seed) : state_(seed) {}

  // SplitMix64, whose output is unrelated for neighbouring seeds.
  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31U);
  }

  // `count` must not be 0 in below(), one_in() or mostly_low().
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(bits() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }

  // Returns a number below `count`, with each order of magnitude about as likely as the others.
  std::size_t mostly_low(std::size_t count) {
    const std::size_t bound = count >> below(highest_set_bit(count) + 1);
    return below(bound);
  }

  // There are two, because a call of std::size would be traced.
  template <class T, std::size_t Size>
  const T& pick(const T (&array)[Size]) {
    return array[below(Size)];
  }
  template <class List>
  const auto& pick(const List& list) {
    return list[below(list.size())];
  }

 private:
  std::uint64_t state_;
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED
