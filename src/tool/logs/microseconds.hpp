// From the units that a log counts in to the whole microseconds that the message is meant to hold.
#pragma once

#include <cstdint>
#include <optional>

#include "tool/common/input.hpp"

namespace profwire::tool::logs {

// Rounds as a device that knew its rate would have. Pre: 0 < per_second <= 10^12.
void round_to_microseconds(tflite_profiling::BenchmarkProfilingData& profile,
                           std::uint64_t per_second);

// The same log as its device rounded it, or else rounded here. Nothing if memory ran out.
// Pre: it is a log whose unit is known.
std::optional<Input> in_whole_microseconds(const Input& exact);

// The share by which rounding changed the sum over the runs' first subgraph with ops.
double change_by_rounding(const Input& exact, const Input& rounded);

}  // namespace profwire::tool::logs
