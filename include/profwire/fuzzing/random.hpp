// The random number generator that is passed to a fix-up; see Options::add_fix_up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include <profwire/fuzzing/detail/random.hpp>
#include <profwire/values/str.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::fuzzing {

// The same seed gives the same numbers, on every platform.
class Random {
  template <class T>
  using IfNumber = std::enable_if_t<std::is_arithmetic_v<T> || std::is_enum_v<T>, T>;

 public:
  explicit Random(std::uint64_t seed) : source_(seed) {}

  // Returns 64 random bits.
  std::uint64_t bits() { return source_.bits(); }

  // Returns an integer between `from` and `to`, both included. Pre: from <= to.
  template <class First, class Second, class Integer = std::common_type_t<First, Second>>
  Integer between(First from, Second to) {
    static_assert(std::is_integral_v<Integer>, "between() takes two integers");
    const auto lowest = static_cast<Integer>(from);
    const auto highest = static_cast<Integer>(to);
    PROFWIRE_ASSERT(lowest <= highest);
    const auto first = static_cast<std::uint64_t>(lowest);
    const std::uint64_t count = static_cast<std::uint64_t>(highest) - first + 1;
    return static_cast<Integer>(count == 0 ? bits() : first + bits() % count);
  }

  // Returns `current` if it is among the choices, and otherwise a random one of them. A fix-up that
  // uses this leaves its own result unchanged, as it must. Pre: `choices` is not empty.
  Str keep_or_pick(Str current, std::initializer_list<Str> choices) {
    return choose(current, choices);
  }
  template <class T>
  T keep_or_pick(T current, std::initializer_list<IfNumber<T>> choices) {
    return choose(current, choices);
  }

 private:
  template <class T>
  T choose(T current, std::initializer_list<T> choices) {
    PROFWIRE_ASSERT(choices.size() != 0);
    for (const T& choice : choices) {
      if (choice == current) return current;
    }
    return choices.begin()[source_.below(choices.size())];
  }

  detail::mutation::Rng source_;
};

}  // namespace profwire::fuzzing
PROFWIRE_DETAIL_END_UNTRACED
