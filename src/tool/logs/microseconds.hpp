// Converts a log's message from the unit that the log counts in to the whole microseconds that the
// schema means. This is the only place where the tool rounds a log's unit.
#pragma once

#include <cstdint>
#include <optional>

#include "tool/common/input.hpp"

namespace profwire::tool::logs {

// Rounds as a device that knew its tick rate would have.
// Pre: 0 < per_second <= 10^12.
void round_to_microseconds(tflite_profiling::BenchmarkProfilingData& profile,
                           std::uint64_t per_second);

// Returns a copy of the input in whole microseconds, using the device's own rounding if the dump
// has it. Returns nothing if memory ran out.
// Pre: `exact` is a log whose unit is known.
std::optional<Input> in_whole_microseconds(const Input& exact);

// Returns the relative change that rounding made to the total time of the first subgraph that has
// ops: -0.01 if it became 1% shorter.
double change_by_rounding(const Input& exact, const Input& rounded);

}  // namespace profwire::tool::logs
