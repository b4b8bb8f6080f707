// Changes the unit of a profile's times.
#pragma once

#include <cstdint>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Multiplying before dividing keeps the result exact wherever a double can hold it.
inline double ticks_to_microseconds(double ticks, std::uint64_t tick_hz) {
  return ticks * 1e6 / static_cast<double>(tick_hz);
}

// Converts ticks whose rate is known, and leaves any other profile as it is.
void convert_to_microseconds(Profile& profile);

// Rounds as the writer of TFLite's message does: each op's sum over all runs, and its single calls.
// Pre: the times are in microseconds.
void round_to_microseconds(Profile& profile);

}  // namespace profwire::tool
