// A program that was written for protoc's classes. It is built with those too, which shows that it
// expects nothing else. Never edit this file: later releases must pass it as it is.
#include <algorithm>
#include <cstdio>
#include <memory>
#include <sstream>
#include <string>
#include <utility>

#ifdef WITH_PROTOC
#include <benchmark_result.pb.h>
#include <model_runtime_info.pb.h>
#include <prof_dag.pb.h>
#include <tflite_profiling.pb.h>
#else
#include "caffe2/proto/prof_dag.pb.h"
#include "tensorflow/lite/profiling/proto/profiling_info.pb.h"
#include "tflite/profiling/proto/model_runtime_info.pb.h"
#include "tflite/profiling/proto/profiling_info.pb.h"
#include "tflite/tools/benchmark/proto/benchmark_result.pb.h"
#endif
#include "google/protobuf/repeated_field.h"

namespace {

namespace profiling = tflite::profiling;

int failures = 0;

void check(bool holds, const char* promise) {
  if (holds) return;
  std::printf("FAILED: %s\n", promise);
  ++failures;
}

void write_and_read_a_profile() {
  profiling::BenchmarkProfilingData profile;
  profile.set_model_name("kws");
  profiling::SubGraphProfilingData* graph =
      profile.mutable_runtime_profile()->add_subgraph_profiles();
  profiling::OpProfileData* first = graph->add_per_op_profiles();
  for (int i = 1; i <= 100; ++i) {
    graph->add_per_op_profiles()->mutable_inference_microseconds()->set_avg(i);
  }
  first->set_node_type("CONV_2D");
  check(graph->per_op_profiles(0).node_type() == "CONV_2D", "an element stays where it is");
  check(!first->has_name() && first->mem_kb().sum() == 0, "what is unset reads as empty");

  google::protobuf::RepeatedPtrField<profiling::OpProfileData>& ops =
      *graph->mutable_per_op_profiles();
  std::sort(ops.begin(), ops.end(), [](const auto& a, const auto& b) {
    return a.inference_microseconds().avg() > b.inference_microseconds().avg();
  });
  ops.DeleteSubrange(1, ops.size() - 1);
  check(profile.ShortDebugString() ==
            "model_name: \"kws\" runtime_profile { subgraph_profiles { per_op_profiles { "
            "inference_microseconds { avg: 100 } } } }",
        "a list can be sorted and cut, and a message printed");

  std::stringstream file;
  profiling::BenchmarkProfilingData read;
  check(profile.SerializeToOstream(&file) && read.ParseFromIstream(&file), "streams work");
  check(file.str() == "\x0A\x03kws\x1A\x08\x0A\x06\x1A\x04\x12\x02\x18\x64", "the bytes are right");
  check(read.ByteSizeLong() == 15 && read.DebugString() == profile.DebugString(), "they read back");

  const profiling::BenchmarkProfilingData copy = read;
  const std::unique_ptr<profiling::ModelProfilingData> taken(read.release_runtime_profile());
  check(!read.has_runtime_profile() && taken->subgraph_profiles_size() == 1, "release_ gives away");
  check(copy.has_runtime_profile(), "a copy is deep");
}

void use_enums_numbers_and_a_oneof() {
  profiling::ModelRuntimeDetails details;
  profiling::RuntimeSubgraph* graph = details.add_subgraphs();
  profiling::Edge* edge = graph->add_edges();
  edge->set_data_type(profiling::Edge::INT8);
  check(profiling::Edge::DataType_Name(edge->data_type()) == "INT8", "an enum has its names");
  check(!profiling::Edge_DataType_IsValid(-1), "an enum knows its numbers");

  edge->add_shape(1);
  edge->mutable_shape()->Resize(3, 49);
  const google::protobuf::RepeatedField<int>& shape = edge->shape();
  check(shape.size() == 3 && shape[0] == 1 && edge->shape(2) == 49, "a list holds numbers");

  profiling::Node* node = graph->add_nodes();
  node->mutable_delegate_node_details()->set_delegate_name("NPU");
  node->set_delegated_to_node_id(7);
  check(node->node_info_case() == profiling::Node::kDelegatedToNodeId &&
            !node->has_delegate_node_details(),
        "a oneof holds its last case");
}

void check_required_and_unknown_fields() {
  caffe2::ProfDAGProtos net;
  net.add_stats()->set_name("Conv");
  const std::string partial = net.SerializePartialAsString();
  check(!net.IsInitialized() && net.ParsePartialFromString(partial), "required fields are known");

  tflite::tools::benchmark::BenchmarkResult result;
  check(result.ParseFromString("\x78\x01") && result.SerializeAsString() == "\x78\x01",
        "an unknown field is kept");
  tflite::tools::benchmark::BenchmarkResult other;
  other.mutable_latency_metrics()->set_avg_ms(1.5F);
  result.MergeFrom(other);
  const auto moved = std::move(result);
  check(moved.latency_metrics().avg_ms() > 1, "a message can be merged and moved");
  check(!other.ParseFromArray("\x0A\x05", 2), "input that is cut off is refused");
}

}  // namespace

int main() {
  write_and_read_a_profile();
  use_enums_numbers_and_a_oneof();
  check_required_and_unknown_fields();
  return failures == 0 ? 0 : 1;
}
