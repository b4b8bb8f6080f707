// The device's integer arithmetic, against the host's floating point and at its extremes.
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/firmware/detail/statistics.hpp>

namespace profwire::test {
namespace {

using detail::OpSums;

// Within the last bit of a float.
bool is_near(float actual, double expected) {
  return std::fabs(static_cast<double>(actual) - expected) <= expected * 0x1p-23;
}

TEST_CASE("variance and deviation match the two-pass formula at any size and rate") {
  std::mt19937 random(1);
  const auto random_bits = [&] {
    const auto shift = random() % 32;
    return static_cast<std::uint32_t>(random()) >> shift;
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const std::uint32_t hz = random_bits();
    const std::uint32_t base = random_bits() / 2;
    const std::uint32_t range = random_bits() / 2 + 1;
    std::vector<std::uint32_t> offsets(1 + random() % 20);
    OpSums sums{};
    double mean = 0;
    for (std::uint32_t& offset : offsets) {
      offset = static_cast<std::uint32_t>(random() % range);
      sums.add(base + offset);
      mean += offset;
    }
    mean /= sums.count;
    const double scale = hz != 0 ? 1e6 / hz : 1;
    double variance = 0;
    for (const std::uint32_t offset : offsets) variance += std::pow((offset - mean) * scale, 2);
    variance /= sums.count;

    const detail::Spread spread = detail::spread_of(sums, hz);
    REQUIRE(is_near(spread.variance, variance));
    REQUIRE(is_near(spread.deviation, std::sqrt(variance)));
    const double exact = static_cast<double>(sums.sum) * scale;
    const auto rounded = static_cast<double>(detail::to_microseconds(sums.sum, hz));
    REQUIRE(std::fabs(rounded - exact) <= 0.5 + exact * 1e-15);
  }
}

TEST_CASE("the smallest spread that the sums can hold is still exact") {
  OpSums sums{};  // one tick, in one of 2^32 - 2 calls
  sums.add(1);
  sums.count = UINT32_MAX - 1;
  const double count = sums.count;
  const double variance = (count - 1) / (count * count) * std::pow(1e6 / UINT32_MAX, 2);
  CHECK(is_near(detail::spread_of(sums, UINT32_MAX).variance, variance));
  CHECK(sums.add(0));
  CHECK(!sums.add(7));
  CHECK(sums.sum == 1);
}

TEST_CASE("the largest sums do not overflow") {
  OpSums longest{};  // 2^31 calls of 2^32 - 1 ticks: one more, and the sum would not fit an int64
  longest.count = 0x80000000;
  longest.sum = 0x7FFFFFFF80000000;
  longest.squares_high = 0x7FFFFFFF;
  longest.squares_low = 0x80000000;
  CHECK(detail::spread_of(longest, 1).variance == 0.0F);

  OpSums most{};  // 2^32 - 1 calls of 2^31 ticks
  most.count = UINT32_MAX;
  most.sum = 0x7FFFFFFF80000000;
  most.squares_high = 0x3FFFFFFF;
  most.squares_low = 0xC000000000000000;
  CHECK(detail::spread_of(most, 1).variance == 0.0F);

  CHECK(detail::to_microseconds(0xFFFFFFFE00000001, UINT32_MAX) == 4294967295000000);
  CHECK(detail::to_microseconds(0xFFFFFFFE00000001, 1) == INT64_MAX);
}

TEST_CASE("the average is truncated, but not to below the minimum") {
  OpSums sums{};
  for (const std::uint32_t ticks : {16U, 17U}) sums.add(ticks);
  CHECK(detail::average(sums, 0) == 16);
  CHECK(detail::to_microseconds(sums.shortest, 10000000) == 2);
  CHECK(detail::average(sums, 10000000) == 2);
}

}  // namespace
}  // namespace profwire::test
