// A profile in one line, so that a test can state all of it.
#pragma once

#include <string>

#include <profwire/schemas/tflite_profiling.hpp>

namespace profwire::test {

// "CONV:0=400/2 ADD:1=7/1 [WHILE:2] ...": each op's sum and count, after its subgraph's name.
inline std::string summary_of(const tflite_profiling::BenchmarkProfilingData& profile) {
  std::string text;
  for (const auto& graph : profile.runtime_profile->subgraph_profiles) {
    if (graph.subgraph_name) text += " [" + std::string(*graph.subgraph_name) + "]";
    for (const auto& op : graph.per_op_profiles) {
      text += " " + std::string(*op.name) + "=" + std::to_string(*op.inference_microseconds->sum) +
              "/" + std::to_string(*op.inference_microseconds->count);
    }
  }
  return text.erase(0, 1);
}

inline const tflite_profiling::OpProfileData& first_op_of(
    const tflite_profiling::BenchmarkProfilingData& profile, std::size_t subgraph = 0) {
  return profile.runtime_profile->subgraph_profiles[subgraph].per_op_profiles[0];
}

}  // namespace profwire::test
