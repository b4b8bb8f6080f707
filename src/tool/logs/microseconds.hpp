// From the units that a log counts in to the whole microseconds that the message is meant to hold.
#pragma once

#include <cstdint>

#include <profwire/schemas/tflite_profiling.hpp>

namespace profwire::tool::logs {

// Rounds as a device that knew its rate would have. Returns the share by which that changed the sum
// over the runs' first subgraph with ops. Pre: 0 < units_per_second <= 10^12.
double round_to_microseconds(tflite_profiling::BenchmarkProfilingData& profile,
                             std::uint64_t units_per_second);

}  // namespace profwire::tool::logs
