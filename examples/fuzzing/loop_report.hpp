// A small consumer of TFLite profiles, with one bug planted for harness.cpp to find.
#pragma once

#include <algorithm>
#include <cstdint>

#include <profwire/schemas/tflite_profiling.hpp>

namespace example {

namespace tfl = profwire::tflite_profiling;

// The mean time of one call of the slowest loop, in microseconds.
inline std::int64_t slowest_loop(const tfl::BenchmarkProfilingData& profile) {
  std::int64_t slowest = 0;
  for (const auto& subgraph : profile.runtime_profile->subgraph_profiles) {
    for (const auto& op : subgraph.per_op_profiles) {
      if (*op.node_type != "WHILE" || *op.times_called < 1) continue;
      const tfl::OpProfilingStat& time = *op.inference_microseconds;
      if (*time.sum <= 0 || *time.count < 1) continue;
      // Leaves out the first call, which warms the caches.
      const std::int64_t warm = *time.sum - std::clamp<std::int64_t>(*time.first, 0, *time.sum);
      // PLANTED BUG: this divides by zero for a loop that was called just once.
      slowest = std::max(slowest, warm / (*time.count - 1));
    }
  }
  return slowest;
}

}  // namespace example
