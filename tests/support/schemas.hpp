// Every message type that the project declares.
#pragma once

#include <string_view>

#include <profwire/fields/detail/types.hpp>
#include <profwire/schemas/benchmark_result.hpp>
#include <profwire/schemas/model_runtime_info.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_log_legacy.hpp>
#include <profwire/schemas/tfprof_output.hpp>

namespace profwire::test {

template <class... Messages>
struct TypeList {
  template <class... More>
  using And = TypeList<Messages..., More...>;

  // Calls visit(Type<Message>{}) for each.
  template <class Visitor>
  static void for_each(Visitor visit) {
    (visit(Type<Messages>{}), ...);
  }

  // The same for the first with this full name; false if there is none.
  template <class Visitor>
  static bool with(std::string_view full_name, Visitor visit) {
    return (
        (detail::declaration_of<Messages>.name == full_name && (visit(Type<Messages>{}), true)) ||
        ...);
  }
};

// The message type that such a visitor was given: MessageOf<decltype(type)>.
template <class Message>
Message message_of(Type<Message>);
template <class Tag>
using MessageOf = decltype(message_of(Tag{}));

// The eight file types that the benchmarks measure.
using MeasuredTypes =
    TypeList<prof_dag::ProfDAGProtos, tflite_profiling::BenchmarkProfilingData,
             tfprof::GraphNodeProto, tfprof::MultiGraphNodeProto, tfprof::AdviceProto,
             tfprof::OpLogProto, tfprof::ProfileProto, tfprof_legacy::OpLog>;

// The types that producers write as whole files.
using RootTypes =
    MeasuredTypes::And<tflite_profiling::ModelRuntimeDetails, tflite_benchmark::BenchmarkResult>;

// Today's OpLogEntry comes before 2016's, which has the same full name.
using AllTypes =
    TypeList<prof_dag::TwoNumberStatsProto, prof_dag::BlobProfile, prof_dag::ProfDAGProto,
             prof_dag::OpProfile, prof_dag::ProfDAGProtos, tflite_profiling::OpProfilingStat,
             tflite_profiling::OpProfileData, tflite_profiling::SubGraphProfilingData,
             tflite_profiling::DelegateProfilingData, tflite_profiling::ModelProfilingData,
             tflite_profiling::BenchmarkProfilingData, tfprof::TFProfTensorProto,
             tfprof::GraphNodeProto, tfprof::MultiGraphNodeProto, tfprof::AdviceProto::Checker,
             tfprof::AdviceProto, tfprof::CodeDef::Trace, tfprof::CodeDef, tfprof::OpLogEntry,
             tfprof::OpLogProto, tfprof::Tuple, tfprof::Memory, tfprof::ExecTime,
             tfprof::ExecMemory, tfprof::ExecProfile, tfprof::ProfileNode, tfprof::ProfileProto,
             tf::TensorShapeProto::Dim, tf::TensorShapeProto, tf::AllocationRecord,
             tf::ResourceHandleProto::DtypeAndShape, tf::ResourceHandleProto, tf::TensorProto,
             tf::VariantTensorDataProto, tf::AttrValue::ListValue, tf::AttrValue, tf::NameAttrList,
             tfprof_legacy::OpLogEntry, tfprof_legacy::OpLog, tflite_profiling::Edge,
             tflite_profiling::DelegateNodeDetails, tflite_profiling::Node,
             tflite_profiling::RuntimeSubgraph, tflite_benchmark::LatencyMetrics,
             tflite_benchmark::MemoryMetrics, tflite_benchmark::MiscMetrics,
             tflite_profiling::ModelRuntimeDetails, tflite_benchmark::BenchmarkResult>;

}  // namespace profwire::test
