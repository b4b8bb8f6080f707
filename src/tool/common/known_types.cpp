// The only file of the tool that instantiates the codec for the schemas, which is slow to compile.
#include "tool/common/known_types.hpp"

#include <iterator>

#include <profwire/codec/decode.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/hosted/encode_to.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_log_legacy.hpp>
#include <profwire/schemas/tfprof_output.hpp>

namespace profwire::tool {
namespace {

template <class Message>
constexpr KnownType erased() {
  return {&type_tag<Message>,
          detail::descriptor_of<Message>,
          detail::decode_erased<Message>,
          [](const void* message, std::string& bytes, const EncodeOptions& options) {
            return encode_to(*static_cast<const Message*>(message), bytes, options);
          }};
}

constexpr KnownType all_known_types[] = {
    erased<prof_dag::TwoNumberStatsProto>(),
    erased<prof_dag::BlobProfile>(),
    erased<prof_dag::ProfDAGProto>(),
    erased<prof_dag::OpProfile>(),
    erased<prof_dag::ProfDAGProtos>(),
    erased<tflite_profiling::OpProfilingStat>(),
    erased<tflite_profiling::OpProfileData>(),
    erased<tflite_profiling::SubGraphProfilingData>(),
    erased<tflite_profiling::DelegateProfilingData>(),
    erased<tflite_profiling::ModelProfilingData>(),
    erased<tflite_profiling::BenchmarkProfilingData>(),
    erased<tfprof::TFProfTensorProto>(),
    erased<tfprof::GraphNodeProto>(),
    erased<tfprof::MultiGraphNodeProto>(),
    erased<tfprof::AdviceProto::Checker>(),
    erased<tfprof::AdviceProto>(),
    erased<tfprof::CodeDef::Trace>(),
    erased<tfprof::CodeDef>(),
    erased<tfprof::OpLogEntry>(),
    erased<tfprof::OpLogProto>(),
    erased<tfprof::Tuple>(),
    erased<tfprof::Memory>(),
    erased<tfprof::ExecTime>(),
    erased<tfprof::ExecMemory>(),
    erased<tfprof::ExecProfile>(),
    erased<tfprof::ProfileNode>(),
    erased<tfprof::ProfileProto>(),
    erased<tf::TensorShapeProto::Dim>(),
    erased<tf::TensorShapeProto>(),
    erased<tf::AllocationRecord>(),
    erased<tf::ResourceHandleProto::DtypeAndShape>(),
    erased<tf::ResourceHandleProto>(),
    erased<tf::TensorProto>(),
    erased<tf::VariantTensorDataProto>(),
    erased<tf::AttrValue::ListValue>(),
    erased<tf::AttrValue>(),
    erased<tf::NameAttrList>(),
    erased<tfprof_legacy::OpLogEntry>(),
    erased<tfprof_legacy::OpLog>(),
};

}  // namespace

detail::Span<KnownType> known_types() { return {all_known_types, std::size(all_known_types)}; }

// An old op log without zeros is also one of today's, and one with only names and flops is also a
// list of subgraphs.
std::vector<RootType> root_types() {
  return {
      {&known_type<tflite_profiling::BenchmarkProfilingData>(), 0},
      {&known_type<prof_dag::ProfDAGProtos>(), 0},
      {&known_type<tfprof::GraphNodeProto>(), 0},
      {&known_type<tfprof::MultiGraphNodeProto>(), 0},
      {&known_type<tfprof::ProfileProto>(), 0},
      {&known_type<tfprof::AdviceProto>(), 0},
      {&known_type<tfprof::OpLogProto>(), 0},
      {&known_type<tfprof_legacy::OpLog>(), 1},
      {&known_type<tflite_profiling::ModelProfilingData>(), 2},
  };
}

}  // namespace profwire::tool
