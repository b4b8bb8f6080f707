#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/schemas/tf/types.hpp>
#include <profwire/values/optional.hpp>

namespace profwire::test {
namespace {

template <class A, class B>
std::vector<bool> all_orders(const A& a, const B& b) {
  return {(a < b), (a <= b), (a > b), (a >= b), (a == b), (a != b)};
}

template <class Field, class T>
void check_ordered_as_std(const std::vector<std::optional<T>>& values) {
  for (const auto& a : values) {
    for (const auto& b : values) {
      const Field ours_a = a ? Field(*a) : Field();
      const Field ours_b = b ? Field(*b) : Field();
      CHECK(all_orders(ours_a, ours_b) == all_orders(a, b));
      if (b) CHECK(all_orders(ours_a, *b) == all_orders(a, *b));
      if (a) CHECK(all_orders(*a, ours_b) == all_orders(*a, b));
    }
  }
}

TEST_CASE("an Optional is ordered as std::optional is, whatever its default") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  check_ordered_as_std<Optional<std::int64_t, 5>, std::int64_t>({{}, INT64_MIN, -1, 0, 5, 6});
  check_ordered_as_std<Optional<std::uint64_t>, std::uint64_t>({{}, 0U, 1U, UINT64_MAX});
  check_ordered_as_std<Optional<double>, double>({{}, -1.5, -0.0, 0.0, nan});
  check_ordered_as_std<Optional<bool>, bool>({{}, false, true});
  check_ordered_as_std<Optional<tf::DataType>, tf::DataType>({{}, tf::DT_INVALID, tf::DT_FLOAT});
  check_ordered_as_std<Optional<Str>, Str>({{}, Str(), Str("a"), Str("ab"), Str("\xC3\xA9")});
}

TEST_CASE("an Optional compares with another type with nothing narrowed or rounded") {
  const std::vector<bool> less = {true, true, false, false, false, true};
  const std::vector<bool> same = {false, true, false, true, true, false};
  const std::vector<bool> greater = {false, false, true, true, false, true};
  constexpr std::int64_t exact_in_double = std::int64_t{1} << 53U;
  CHECK(all_orders(Optional<std::int32_t>(1), 1.5) == less);
  CHECK(all_orders(Optional<std::int32_t>(1), std::int64_t{1} << 32U) == less);
  CHECK(all_orders(Optional<std::int32_t>(-1), 0U) == less);
  CHECK(all_orders(Optional<std::int32_t>(-1), 1U) == less);
  CHECK(all_orders(Optional<std::int32_t>(-2), std::int64_t{-1}) == less);
  CHECK(all_orders(Optional<std::uint32_t>(0), -1) == greater);
  CHECK(all_orders(Optional<std::int32_t>(INT32_MAX), 0x1p31F) == less);
  CHECK(all_orders(Optional<std::int32_t>(-3), -3.0F) == same);
  CHECK(all_orders(Optional<bool>(true), 1.0) == same);
  CHECK(all_orders(-1, Optional<std::uint64_t>(UINT64_MAX)) == less);
  CHECK(all_orders(Optional<std::int32_t, 9>(), Optional<float>(-1)) == less);
  CHECK(all_orders(0x1p53, Optional<std::int64_t>(exact_in_double + 1)) == less);
  CHECK(all_orders(Optional<std::int64_t>(-exact_in_double - 1), -0x1p53) == less);
  CHECK(all_orders(Optional<std::uint64_t>(UINT64_MAX), 0x1p64) == less);
  CHECK(all_orders(Optional<std::int64_t>(INT64_MIN), -0x1p63) == same);
  CHECK(all_orders(Optional<std::int32_t>(1), tf::DT_FLOAT) == same);
  CHECK(all_orders(Optional<int>(1), std::numeric_limits<float>::quiet_NaN()) ==
        std::vector<bool>{false, false, false, false, false, true});
  CHECK(all_orders(Optional<Str>("a"), std::string("b")) == less);
  CHECK(all_orders(std::string_view("a"), Optional<Str>("b")) == less);
  CHECK(all_orders(Optional<Str>("a"), "a") == same);
  static_assert(Optional<int>() < 0 && Optional<Str>("a") < "b" && Optional<float>(1) >= 1);
}

}  // namespace
}  // namespace profwire::test
