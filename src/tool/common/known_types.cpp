// The only file of the tool that instantiates the codec for the schemas, which is slow to compile.
#include "tool/common/known_types.hpp"

#include <array>
#include <tuple>

#include <profwire/codec/decode.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/hosted/encode_to.hpp>

#include "tool/common/file_types.hpp"

namespace profwire::tool {
namespace {

template <class Message>
constexpr KnownType make_known_type() {
  return {&type_tag<Message>,
          detail::descriptor_of<Message>,
          detail::decode_erased<Message>,
          [](const void* message, std::string& bytes, const EncodeOptions& options) {
            return encode_to(*static_cast<const Message*>(message), bytes, options);
          }};
}

template <class... Parts, class... Files>
constexpr auto file_types_and(const std::tuple<FileType<Files>...>& /*files*/) {
  return std::array{make_known_type<Files>()..., make_known_type<Parts>()...};
}

// The types listed here occur only inside files, so they are read only if --type names one.
constexpr auto all_known_types = file_types_and<
    prof_dag::TwoNumberStatsProto, prof_dag::BlobProfile, prof_dag::ProfDAGProto,
    prof_dag::OpProfile, tflite_profiling::OpProfilingStat, tflite_profiling::OpProfileData,
    tflite_profiling::SubGraphProfilingData, tflite_profiling::DelegateProfilingData,
    tfprof::TFProfTensorProto, tfprof::AdviceProto::Checker, tfprof::CodeDef::Trace,
    tfprof::CodeDef, tfprof::OpLogEntry, tfprof::Tuple, tfprof::Memory, tfprof::ExecTime,
    tfprof::ExecMemory, tfprof::ExecProfile, tfprof::ProfileNode, tf::TensorShapeProto::Dim,
    tf::TensorShapeProto, tf::AllocationRecord, tf::ResourceHandleProto::DtypeAndShape,
    tf::ResourceHandleProto, tf::TensorProto, tf::VariantTensorDataProto, tf::AttrValue::ListValue,
    tf::AttrValue, tf::NameAttrList, tfprof_legacy::OpLogEntry, tflite_profiling::Edge,
    tflite_profiling::DelegateNodeDetails, tflite_profiling::Node,
    tflite_profiling::RuntimeSubgraph, tflite_benchmark::LatencyMetrics,
    tflite_benchmark::MemoryMetrics, tflite_benchmark::MiscMetrics>(file_types);

}  // namespace

detail::Span<KnownType> known_types() { return {all_known_types.data(), all_known_types.size()}; }

std::vector<RootType> root_types() {
  std::vector<RootType> roots;
  for_each_file_type([&](auto type) {
    roots.push_back({&known_type<typename decltype(type)::Message>(), type.rank});
  });
  return roots;
}

}  // namespace profwire::tool
