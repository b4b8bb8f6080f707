// From the units that a log counts in to the whole microseconds that the message is meant to hold.
#pragma once

#include <cstdint>

#include <profwire/schemas/tflite_profiling.hpp>

namespace profwire::tool::logs {

// Rounds as a device that knew its rate would have. Pre: 0 < units_per_second <= 10^12.
void round_to_microseconds(tflite_profiling::BenchmarkProfilingData& profile,
                           std::uint64_t units_per_second);

// The share by which rounding changed the sum over the runs' first subgraph with ops.
double change_by_rounding(const tflite_profiling::BenchmarkProfilingData& exact,
                          std::uint64_t units_per_second,
                          const tflite_profiling::BenchmarkProfilingData& rounded);

}  // namespace profwire::tool::logs
