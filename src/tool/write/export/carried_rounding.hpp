// Rounding for formats that take only whole numbers.
#pragma once

#include <cmath>

namespace profwire::tool {

// Rounds a series of values, carrying each rounding error over to the next value, so that the
// results add up to the rounded total. Three times 333.3 gives 333, 334 and 333.
class CarriedRounding {
 public:
  double operator()(double value) {
    if (value == 0) return 0;
    const double whole = std::floor(value + carried_ + 0.5);
    carried_ += value - whole;
    return whole > 0 ? whole : 0;
  }

 private:
  double carried_ = 0;
};

}  // namespace profwire::tool
