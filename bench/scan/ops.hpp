// The ops that are scanned for, and a sum of all that each holds.
#pragma once

#include <cstdint>
#include <cstring>

#include <profwire/codec/scan.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace profwire::bench {

namespace tfl = tflite_profiling;

using TfliteOps = FieldPath<&tfl::BenchmarkProfilingData::runtime_profile,
                            &tfl::ModelProfilingData::subgraph_profiles,
                            &tfl::SubGraphProfilingData::per_op_profiles>;
using Caffe2Ops = FieldPath<&prof_dag::ProfDAGProtos::stats>;

// The same sums as the protozero pass makes.
inline std::uint64_t sum_of(Optional<std::int64_t> value) {
  return static_cast<std::uint64_t>(*value);
}
inline std::uint64_t sum_of(Optional<float> value) {
  std::uint32_t bits = 0;
  const float number = *value;
  std::memcpy(&bits, &number, sizeof bits);
  return bits;
}

inline std::uint64_t sum_of(const tfl::OpProfilingStat& stat) {
  return sum_of(stat.first) + sum_of(stat.last) + sum_of(stat.avg) + sum_of(stat.stddev) +
         sum_of(stat.variance) + sum_of(stat.min) + sum_of(stat.max) + sum_of(stat.sum) +
         sum_of(stat.count);
}

inline std::uint64_t sum_of(const tfl::OpProfileData& op) {
  return op.node_type->size() + sum_of(*op.inference_microseconds) + sum_of(*op.mem_kb) +
         sum_of(op.times_called) + op.name->size() + sum_of(op.run_order);
}

inline std::uint64_t sum_of(const prof_dag::ProfDAGProto& op) {
  std::uint64_t sum = op.name->size() + sum_of(op.mean) + sum_of(op.stddev);
  for (const Str info : op.extra_info) sum += info.size();
  return sum;
}

}  // namespace profwire::bench
