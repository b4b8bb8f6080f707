// Stands in for the header that protoc makes of LiteRT's profiling_info.proto.
#pragma once

#include <profwire/compat/detail/accessors.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace tflite::profiling {
PROFWIRE_DETAIL_BEGIN_CLASSES

class PROFWIRE_DETAIL_STAND_IN OpProfilingStat final
    : public profwire::detail::compat::StandIn<OpProfilingStat,
                                               profwire::tflite_profiling::OpProfilingStat> {
  PROFWIRE_DETAIL_MESSAGE(OpProfilingStat);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, first, First, 1);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, last, Last, 2);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, avg, Avg, 3);
  PROFWIRE_DETAIL_NUMBER(float, stddev, Stddev, 4);
  PROFWIRE_DETAIL_NUMBER(float, variance, Variance, 5);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, min, Min, 6);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, max, Max, 7);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, sum, Sum, 8);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, count, Count, 9);
};

class PROFWIRE_DETAIL_STAND_IN OpProfileData final
    : public profwire::detail::compat::StandIn<OpProfileData,
                                               profwire::tflite_profiling::OpProfileData> {
  PROFWIRE_DETAIL_MESSAGE(OpProfileData);
  PROFWIRE_DETAIL_STRING(node_type, NodeType, 1);
  PROFWIRE_DETAIL_SUBMESSAGE(OpProfilingStat, inference_microseconds, InferenceMicroseconds, 2);
  PROFWIRE_DETAIL_SUBMESSAGE(OpProfilingStat, mem_kb, MemKb, 3);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, times_called, TimesCalled, 4);
  PROFWIRE_DETAIL_STRING(name, Name, 5);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, run_order, RunOrder, 6);
};

class PROFWIRE_DETAIL_STAND_IN SubGraphProfilingData final
    : public profwire::detail::compat::StandIn<SubGraphProfilingData,
                                               profwire::tflite_profiling::SubGraphProfilingData> {
  PROFWIRE_DETAIL_MESSAGE(SubGraphProfilingData);
  PROFWIRE_DETAIL_STRING(subgraph_name, SubgraphName, 1);
  PROFWIRE_DETAIL_NUMBER(std::int32_t, subgraph_index, SubgraphIndex, 2);
  PROFWIRE_DETAIL_SUBMESSAGES(OpProfileData, per_op_profiles, PerOpProfiles, 3);
};

class PROFWIRE_DETAIL_STAND_IN DelegateProfilingData final
    : public profwire::detail::compat::StandIn<DelegateProfilingData,
                                               profwire::tflite_profiling::DelegateProfilingData> {
  PROFWIRE_DETAIL_MESSAGE(DelegateProfilingData);
  PROFWIRE_DETAIL_STRING(delegate_name, DelegateName, 1);
  PROFWIRE_DETAIL_SUBMESSAGES(OpProfileData, per_op_profiles, PerOpProfiles, 2);
};

class PROFWIRE_DETAIL_STAND_IN ModelProfilingData final
    : public profwire::detail::compat::StandIn<ModelProfilingData,
                                               profwire::tflite_profiling::ModelProfilingData> {
  PROFWIRE_DETAIL_MESSAGE(ModelProfilingData);
  PROFWIRE_DETAIL_SUBMESSAGES(SubGraphProfilingData, subgraph_profiles, SubgraphProfiles, 1);
  PROFWIRE_DETAIL_SUBMESSAGES(DelegateProfilingData, delegate_profiles, DelegateProfiles, 2);
};

class PROFWIRE_DETAIL_STAND_IN BenchmarkProfilingData final
    : public profwire::detail::compat::StandIn<BenchmarkProfilingData,
                                               profwire::tflite_profiling::BenchmarkProfilingData> {
  PROFWIRE_DETAIL_MESSAGE(BenchmarkProfilingData);
  PROFWIRE_DETAIL_STRING(model_name, ModelName, 1);
  PROFWIRE_DETAIL_SUBMESSAGE(ModelProfilingData, init_profile, InitProfile, 2);
  PROFWIRE_DETAIL_SUBMESSAGE(ModelProfilingData, runtime_profile, RuntimeProfile, 3);
};

PROFWIRE_DETAIL_END_CLASSES
}  // namespace tflite::profiling
