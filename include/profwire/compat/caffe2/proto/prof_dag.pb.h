// Stands in for the header that protoc makes of Caffe2's prof_dag.proto.
#pragma once

#include <profwire/compat/detail/accessors.hpp>
#include <profwire/schemas/prof_dag.hpp>

namespace caffe2 {
PROFWIRE_DETAIL_BEGIN_CLASSES

class PROFWIRE_DETAIL_STAND_IN TwoNumberStatsProto final
    : public profwire::detail::compat::StandIn<TwoNumberStatsProto,
                                               profwire::prof_dag::TwoNumberStatsProto> {
  PROFWIRE_DETAIL_MESSAGE(TwoNumberStatsProto);
  PROFWIRE_DETAIL_NUMBER(float, mean, Mean, 1);
  PROFWIRE_DETAIL_NUMBER(float, stddev, Stddev, 2);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, count, Count, 3);
};

class PROFWIRE_DETAIL_STAND_IN BlobProfile final
    : public profwire::detail::compat::StandIn<BlobProfile, profwire::prof_dag::BlobProfile> {
  PROFWIRE_DETAIL_MESSAGE(BlobProfile);
  PROFWIRE_DETAIL_STRING(name, Name, 1);
  PROFWIRE_DETAIL_SUBMESSAGE(TwoNumberStatsProto, bytes_used, BytesUsed, 3);
};

class PROFWIRE_DETAIL_STAND_IN ProfDAGProto final
    : public profwire::detail::compat::StandIn<ProfDAGProto, profwire::prof_dag::ProfDAGProto> {
  PROFWIRE_DETAIL_MESSAGE(ProfDAGProto);
  PROFWIRE_DETAIL_STRING(name, Name, 1);
  PROFWIRE_DETAIL_NUMBER(float, mean, Mean, 2);
  PROFWIRE_DETAIL_NUMBER(float, stddev, Stddev, 3);
  PROFWIRE_DETAIL_SUBMESSAGE(TwoNumberStatsProto, execution_time, ExecutionTime, 4);
  PROFWIRE_DETAIL_SUBMESSAGES(BlobProfile, output_profile, OutputProfile, 5);
  PROFWIRE_DETAIL_STRINGS(extra_info, ExtraInfo, 7);
};

class PROFWIRE_DETAIL_STAND_IN OpProfile final
    : public profwire::detail::compat::StandIn<OpProfile, profwire::prof_dag::OpProfile> {
  PROFWIRE_DETAIL_MESSAGE(OpProfile);
  PROFWIRE_DETAIL_STRING(idx, Idx, 1);
  PROFWIRE_DETAIL_STRING(net_name, NetName, 2);
  PROFWIRE_DETAIL_STRING(type, Type, 3);
  PROFWIRE_DETAIL_NUMBER(float, exec_time_secs, ExecTimeSecs, 4);
};

class PROFWIRE_DETAIL_STAND_IN ProfDAGProtos final
    : public profwire::detail::compat::StandIn<ProfDAGProtos, profwire::prof_dag::ProfDAGProtos> {
  PROFWIRE_DETAIL_MESSAGE(ProfDAGProtos);
  PROFWIRE_DETAIL_SUBMESSAGES(ProfDAGProto, stats, Stats, 1);
  PROFWIRE_DETAIL_STRING(net_name, NetName, 2);
  PROFWIRE_DETAIL_SUBMESSAGES(OpProfile, ops_stats, OpsStats, 3);
};

PROFWIRE_DETAIL_END_CLASSES
}  // namespace caffe2
