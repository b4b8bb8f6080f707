// The C++ field lists say what the .proto files say, and what the upstream reference says.
#include <set>
#include <string>
#include <type_traits>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/formats/check_declaration.hpp>

#include "support/every_feature.hpp"
#include "support/files.hpp"
#include "support/programs.hpp"
#include "support/schemas.hpp"

namespace profwire::test {
namespace {

using DeclaredTypes =
    AllTypes::And<every2::Part, every2::Pair, every2::Defaults, every2::Everything, every3::Empty,
                  every3::Leaf, every3::Branch, every3::Lists, every3::Maps, every3::Everything>;

template <class... Messages>
std::string differences(const std::string& set) {
  std::set<std::string> lines;
  for (const auto& found : {check_declaration<Messages>(set)...}) {
    lines.insert(found.begin(), found.end());
  }
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

std::set<std::string> declared_names() {
  std::set<std::string> names;
  DeclaredTypes::for_each([&](auto type) { names.emplace(describe(type).name); });
  return names;
}

std::string reference(const std::string& name) {
  return read_bytes(shared_path("reference/" + name));
}

TEST_CASE("every message is declared as its .proto file says" * NEEDS_PROTOC) {
  const std::string today = protoc_set_with("");
  const std::string legacy = protoc_set_with("tensorflow.tfprof.OpLog");
  DeclaredTypes::for_each([&](auto type) {
    using Message = MessageOf<decltype(type)>;
    constexpr bool is_legacy = std::is_same_v<Message, tfprof_legacy::OpLog> ||
                               std::is_same_v<Message, tfprof_legacy::OpLogEntry>;
    CHECK(differences<Message>(is_legacy ? legacy : today) == "");
  });

  std::set<std::string> declared = declared_names();
  declared.insert("acme.v2.Paint");  // which only the test of that difference declares
  for (const std::string& set : {today, legacy}) {
    detail::LoadedSchema schema;
    REQUIRE(schema.load(set) == "");
    for (const detail::MessageDescriptor* type : schema.messages()) {
      CHECK_MESSAGE(declared.count(std::string(type->full_name)) == 1, type->full_name);
    }
  }
}

TEST_CASE("every profile is declared as the reference says" * NEEDS_SHARED_DIR) {
  CHECK(differences<tfprof_legacy::OpLog>(reference("tfprof_log_legacy.desc")) == "");
  CHECK(differences<tflite_profiling::ModelRuntimeDetails, tflite_benchmark::BenchmarkResult>(
            reference("litert.desc")) == "");
  // The reference is TensorFlow 2.19's, whose types.proto has since gained these values.
  std::string later;
  for (const std::string name : {"DT_FLOAT4_E2M1FN", "DT_INT2", "DT_UINT2"}) {
    for (const char* suffix : {"", "_REF"}) {
      later += "tensorflow.DataType: the .proto has no value \"" + name + suffix +
               "\"; remove its enumerator\n";
    }
  }
  CHECK(differences<prof_dag::ProfDAGProtos,
                    tflite_profiling::BenchmarkProfilingData,
                    tfprof::GraphNodeProto,
                    tfprof::MultiGraphNodeProto,
                    tfprof::AdviceProto,
                    tfprof::OpLogProto,
                    tfprof::ProfileProto>(reference("schemas.desc")) == later);
  MESSAGE("Skipped, as the reference lacks it: tf_example.proto");
}

// Of their imports, what the profiles reach is enough.
TEST_CASE("the profilers' own files are declared whole" * NEEDS_SHARED_DIR) {
  const std::set<std::string> declared = declared_names();
  const std::pair<const char*, const char*> one_of_each_file[] = {
      {"schemas.desc", "caffe2.ProfDAGProtos"},
      {"schemas.desc", "tflite.profiling.BenchmarkProfilingData"},
      {"schemas.desc", "tensorflow.tfprof.GraphNodeProto"},
      {"schemas.desc", "tensorflow.tfprof.ProfileProto"},
      {"litert.desc", "tflite.profiling.ModelRuntimeDetails"},
      {"litert.desc", "tflite.tools.benchmark.BenchmarkResult"},
      {"tfprof_log_legacy.desc", "tensorflow.tfprof.OpLog"}};
  for (const auto& [set, name] : one_of_each_file) {
    detail::LoadedSchema schema;
    REQUIRE(schema.load(reference(set)) == "");
    REQUIRE(schema.find(name) != nullptr);
    for (const detail::MessageDescriptor* type : schema.messages()) {
      if (schema.find_type(type->full_name)->file != schema.find_type(name)->file) continue;
      CHECK_MESSAGE(declared.count(std::string(type->full_name)) == 1, type->full_name);
    }
  }
}

}  // namespace
}  // namespace profwire::test
