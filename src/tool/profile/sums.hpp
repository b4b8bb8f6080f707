// Addition that neither loses digits nor wraps around.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace profwire::tool {

// Neumaier's variant of Kahan summation. It keeps the rounding error of each addition apart and
// adds it back at the end, so that thousands of rows do not spoil the last digits of a total.
class CompensatedSum {
 public:
  void add(double value) {
    const double next = sum_ + value;
    error_ += std::fabs(sum_) >= std::fabs(value) ? (sum_ - next) + value : (value - next) + sum_;
    sum_ = next;
  }
  double value() const { return sum_ + error_; }

 private:
  double sum_ = 0;
  double error_ = 0;
};

constexpr std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b) {
  return a + std::min(b, UINT64_MAX - a);
}

}  // namespace profwire::tool
