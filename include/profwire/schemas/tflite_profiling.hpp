// TFLite's profiling_info.proto: what benchmark_model writes with op profiling on.
#pragma once

#include <profwire/codec/equal.hpp>
#include <profwire/fields/declare.hpp>
#include <profwire/fields/print.hpp>

namespace profwire::tflite_profiling {

using profwire::operator==;
using profwire::operator!=;
using profwire::operator<<;

// Statistics over all calls of one op, in all runs.
struct OpProfilingStat {
  Optional<std::int64_t> first;
  Optional<std::int64_t> last;
  Optional<std::int64_t> avg;  // truncated, so often 0: prefer sum
  Optional<float> stddev;
  Optional<float> variance;
  Optional<std::int64_t> min;
  Optional<std::int64_t> max;
  Optional<std::int64_t> sum;
  Optional<std::int64_t> count;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OpProfilingStat>) {
  using M = OpProfilingStat;
  return proto2("tflite.profiling.OpProfilingStat",
                field<1, &M::first>("first"),
                field<2, &M::last>("last"),
                field<3, &M::avg>("avg"),
                field<4, &M::stddev>("stddev"),
                field<5, &M::variance>("variance"),
                field<6, &M::min>("min"),
                field<7, &M::max>("max"),
                field<8, &M::sum>("sum"),
                field<9, &M::count>("count"));
}

struct OpProfileData {
  Optional<Str> node_type;
  Optional<Str> name;
  Box<OpProfilingStat> inference_microseconds;  // per call
  Box<OpProfilingStat> mem_kb;
  Optional<std::int64_t> times_called;  // per run, truncated
  Optional<std::int64_t> run_order;     // has gaps
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OpProfileData>) {
  using M = OpProfileData;
  return proto2("tflite.profiling.OpProfileData",
                field<1, &M::node_type>("node_type"),
                field<2, &M::inference_microseconds>("inference_microseconds"),
                field<3, &M::mem_kb>("mem_kb"),
                field<4, &M::times_called>("times_called"),
                field<5, &M::name>("name"),
                field<6, &M::run_order>("run_order"));
}

struct SubGraphProfilingData {
  Optional<Str> subgraph_name;
  Optional<std::int32_t> subgraph_index;
  Repeated<OpProfileData> per_op_profiles;  // a WHILE or IF includes the subgraphs it calls
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<SubGraphProfilingData>) {
  using M = SubGraphProfilingData;
  return proto2("tflite.profiling.SubGraphProfilingData",
                field<1, &M::subgraph_name>("subgraph_name"),
                field<2, &M::subgraph_index>("subgraph_index"),
                field<3, &M::per_op_profiles>("per_op_profiles"));
}

struct DelegateProfilingData {
  Optional<Str> delegate_name;
  Repeated<OpProfileData> per_op_profiles;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<DelegateProfilingData>) {
  using M = DelegateProfilingData;
  return proto2("tflite.profiling.DelegateProfilingData",
                field<1, &M::delegate_name>("delegate_name"),
                field<2, &M::per_op_profiles>("per_op_profiles"));
}

struct ModelProfilingData {
  Repeated<SubGraphProfilingData> subgraph_profiles;
  Repeated<DelegateProfilingData> delegate_profiles;  // breaks down rows of the subgraphs
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ModelProfilingData>) {
  using M = ModelProfilingData;
  return proto2("tflite.profiling.ModelProfilingData",
                field<1, &M::subgraph_profiles>("subgraph_profiles"),
                field<2, &M::delegate_profiles>("delegate_profiles"));
}

struct BenchmarkProfilingData {
  Optional<Str> model_name;
  Box<ModelProfilingData> init_profile;  // not part of a run
  Box<ModelProfilingData> runtime_profile;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<BenchmarkProfilingData>) {
  using M = BenchmarkProfilingData;
  return proto2("tflite.profiling.BenchmarkProfilingData",
                field<1, &M::model_name>("model_name"),
                field<2, &M::init_profile>("init_profile"),
                field<3, &M::runtime_profile>("runtime_profile"));
}

}  // namespace profwire::tflite_profiling
