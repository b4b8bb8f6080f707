// Caffe2's prof_dag.proto: per-operator statistics of a net.
#pragma once

#include <profwire/codec/equal.hpp>
#include <profwire/fields/declare.hpp>
#include <profwire/fields/print.hpp>

namespace profwire::prof_dag {

using profwire::operator==;
using profwire::operator!=;
using profwire::operator<<;

struct TwoNumberStatsProto {
  Optional<float> mean;
  Optional<float> stddev;
  Optional<std::int64_t> count;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<TwoNumberStatsProto>) {
  using M = TwoNumberStatsProto;
  return proto2("caffe2.TwoNumberStatsProto",
                field<1, &M::mean>("mean"),
                field<2, &M::stddev>("stddev"),
                field<3, &M::count>("count"));
}

struct BlobProfile {
  Optional<Str> name;
  Box<TwoNumberStatsProto> bytes_used;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<BlobProfile>) {
  using M = BlobProfile;
  return proto2("caffe2.BlobProfile",
                field<1, &M::name>("name"),
                field<3, &M::bytes_used>("bytes_used"));
}

struct ProfDAGProto {
  Optional<Str> name;      // an op type, or <net>___<index>___<type>
  Optional<float> mean;    // milliseconds per run
  Optional<float> stddev;  // milliseconds; can be NaN
  Box<TwoNumberStatsProto> execution_time;
  Repeated<BlobProfile> output_profile;
  Repeated<Str> extra_info;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ProfDAGProto>) {
  using M = ProfDAGProto;
  return proto2("caffe2.ProfDAGProto",
                field<1, &M::name, as::required>("name"),
                field<2, &M::mean, as::required>("mean"),
                field<3, &M::stddev, as::required>("stddev"),
                field<4, &M::execution_time>("execution_time"),
                field<5, &M::output_profile>("output_profile"),
                field<7, &M::extra_info>("extra_info"));
}

struct OpProfile {
  Optional<Str> idx;
  Optional<Str> net_name;
  Optional<Str> type;
  Optional<float> exec_time_secs;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OpProfile>) {
  using M = OpProfile;
  return proto2("caffe2.OpProfile",
                field<1, &M::idx>("idx"),
                field<2, &M::net_name>("net_name"),
                field<3, &M::type>("type"),
                field<4, &M::exec_time_secs>("exec_time_secs"));
}

struct ProfDAGProtos {
  Repeated<ProfDAGProto> stats;
  Optional<Str> net_name;
  Repeated<OpProfile> ops_stats;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ProfDAGProtos>) {
  using M = ProfDAGProtos;
  return proto2("caffe2.ProfDAGProtos",
                field<1, &M::stats>("stats"),
                field<2, &M::net_name>("net_name"),
                field<3, &M::ops_stats>("ops_stats"));
}

}  // namespace profwire::prof_dag
