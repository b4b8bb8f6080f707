// Tests of what twin/ cannot compare with libprotobuf: calls where that aborts or promises nothing,
// and damaged input. This program is not linked with the formats library.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/document.hpp>

#include "caffe2/proto/prof_dag.pb.h"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "tensorflow/core/example/example.pb.h"
#include "tensorflow/lite/profiling/proto/model_runtime_info.pb.h"
#include "tensorflow/lite/tools/benchmark/proto/benchmark_result.pb.h"

namespace profwire::test {
namespace {

namespace tfl = tflite::profiling;

// Other tests compare the structs with libprotobuf on damaged input, so the structs are the
// reference here.
template <class StandIn, class Struct>
void check_damaged_copies_of(const std::string& file) {
  const std::string whole = read_bytes(data_path(file));
  DecodeOptions reading;
  reading.allow_partial = true;
  EncodeOptions writing;
  writing.allow_partial = true;
  writing.sort_maps = true;
  std::mt19937 random(1);
  StandIn message;
  int accepted = 0;
  constexpr int rounds = 400;
  for (int round = 0; round < rounds; ++round) {
    std::string bytes = whole + whole;
    for (int i = round % 3; i > 0; --i)
      bytes[random() % bytes.size()] = static_cast<char>(random());
    if (round % 7 == 0) bytes.resize(random() % bytes.size());
    CAPTURE(round);
    Document<Struct> document;
    const bool is_valid = document.decode(bytes, reading).ok();
    std::istringstream stream(bytes);
    REQUIRE((round % 2 == 0 ? message.ParsePartialFromString(bytes)
                            : message.ParsePartialFromIstream(&stream)) == is_valid);
    if (!is_valid) continue;
    ++accepted;
    REQUIRE(encode_to(*document, bytes, writing).ok());
    REQUIRE(message.SerializePartialAsString() == bytes);
  }
  CHECK(accepted > rounds / 4);
  CHECK(accepted < rounds);
}

TEST_CASE("ByteSize, which libprotobuf has deprecated, is the size of the bytes") {
  tflite::profiling::BenchmarkProfilingData profile;
  profile.set_model_name("abc");
  CHECK(profile.ByteSize() == 5);  // a tag, a length and the text
}

TEST_CASE("stand-ins read damaged files as the structs do") {
  check_damaged_copies_of<caffe2::ProfDAGProtos, prof_dag::ProfDAGProtos>("caffe2/lenet.per_op.pb");
  check_damaged_copies_of<tfl::BenchmarkProfilingData, tflite_profiling::BenchmarkProfilingData>(
      "tflite/mobilenet_v2_builtin.pb");
  check_damaged_copies_of<tfl::ModelRuntimeDetails, tflite_profiling::ModelRuntimeDetails>(
      "benchmark_model/delegate_profiled.runtime_info.pb");
  check_damaged_copies_of<tensorflow::Example, tf::Example>("models/mixed.outputs.pb");
}

// twin/ takes protoc's classes from our own .proto. protoc wrote these bytes from TensorFlow's.
TEST_CASE("a SequenceExample with each kind of feature has upstream's bytes") {
  tensorflow::SequenceExample sequence;
  (*sequence.mutable_context()->mutable_feature())["id"].mutable_bytes_list()->add_value("a\xff");
  auto& steps = (*sequence.mutable_feature_lists()->mutable_feature_list())["steps"];
  steps.add_feature()->mutable_float_list()->mutable_value()->Resize(1, 0.5F);
  steps.mutable_feature(0)->mutable_float_list()->add_value(2);
  steps.add_feature()->mutable_int64_list()->add_value(-1);
  steps.mutable_feature(1)->mutable_int64_list()->add_value(3);
  CHECK(to_hex(sequence.SerializeAsString()) ==
        "0a0e0a0c0a02696412060a040a0261ff122a0a280a057374657073121f0a0c120a0a080000003f00000040"
        "0a0f1a0d0a0bffffffffffffffffff0103");
}

TEST_CASE("a map is searched by a view, a literal or a string") {
  tensorflow::Features features;
  auto& map = *features.mutable_feature();
  const std::string_view key("abc", 2);
  const tensorflow::Feature* const added = &map[key];
  CHECK(&map.at("ab") == added);
  CHECK(&map.find(key)->second == added);
  CHECK_FALSE(map.contains(std::string("abc")));
  CHECK(map.erase(key) == 1);
}

TEST_CASE("a list takes its numbers packed or not, and a tag may be padded") {
  tfl::RuntimeSubgraph subgraph;
  // Field 4 as a varint, as a packed run, and as a varint behind a tag of two bytes.
  REQUIRE(subgraph.ParseFromString(std::string("\x20\x01\x22\x03\x02\xac\x02\xa0\x00\x04", 10)));
  const auto& plan = subgraph.execution_plan();
  CHECK(std::vector<int>(plan.begin(), plan.end()) == std::vector<int>{1, 2, 300, 4});
  CHECK_FALSE(subgraph.ParseFromString("\x22\x01\x80"));
  CHECK_FALSE(tensorflow::FloatList().ParseFromString("\x0a\x05\x01\x01\x01\x01\x01"));
}

TEST_CASE("a oneof's message that was displaced on the way starts afresh") {
  tfl::Node node;
  node.mutable_delegate_node_details()->set_delegate_name("old");
  REQUIRE(node.MergeFromString(std::string("\x48\x01\x42\x00", 4)));  // field 9, then an empty 8
  CHECK(node.has_delegate_node_details());
  CHECK_FALSE(node.delegate_node_details().has_delegate_name());
}

TEST_CASE("a message that lacks required fields is written only as partial") {
  caffe2::ProfDAGProtos profile;
  profile.add_stats()->set_name("Conv");
  std::string bytes = "old";
  std::ostringstream stream;
  CHECK_FALSE(profile.AppendToString(&bytes));
  CHECK_FALSE(profile.SerializeToArray(bytes.data(), 100));
  CHECK(bytes == "old");
  CHECK_FALSE(profile.SerializeToString(&bytes));
  CHECK(bytes.empty());
  CHECK(profile.SerializeAsString().empty());
  CHECK_FALSE(profile.SerializeToOstream(&stream));
  CHECK(stream.str().empty());
  CHECK(profile.SerializePartialAsString() == "\x0a\x06\x0a\x04\x43onv");
}

TEST_CASE("a negative size and a broken stream are failures") {
  tflite::tools::benchmark::BenchmarkResult result;
  char bytes[4] = {};
  std::ostream broken(nullptr);
  CHECK_FALSE(result.ParseFromArray(bytes, -1));
  CHECK_FALSE(result.SerializeToArray(bytes, -1));
  CHECK_FALSE(result.SerializePartialToOstream(&broken));
  CHECK(result.ParseFromArray(nullptr, 0));
  CHECK(result.SerializeToArray(nullptr, 0));
}

TEST_CASE("a setter takes a view of any library") {
  struct ForeignView {
    const char* data() const { return "abc"; }
    std::size_t size() const { return 2; }
  };
  caffe2::ProfDAGProto op;
  op.set_name(std::string_view("Conv2D", 4));
  op.add_extra_info(ForeignView());
  CHECK(op.name() == "Conv");
  CHECK(op.extra_info(0) == "ab");
}

TEST_CASE("what converts to a view, to a string or to both can be parsed") {
  struct Both {
    operator std::string() const { return "\x0a\x01x"; }
    operator std::string_view() const { return "\x0a\x01x"; }
  };
  caffe2::OpProfile op;
  const auto has_x = [&](bool parsed) { return parsed && op.idx() == "x"; };
  CHECK(has_x(op.ParseFromString("\x0a\x01x")));
  CHECK(has_x(op.ParseFromString(std::string_view("\x0a\x01xy", 3))));
  CHECK(has_x(op.ParseFromString(Both())));
  CHECK(has_x(op.ParseFromString({'\x0a', '\x01', 'x'})));
  CHECK(op.ParseFromString({}));
  CHECK_FALSE(op.has_idx());
}

TEST_CASE("strings and submessages stay where they are when their message moves") {
  std::vector<tfl::OpProfileData> ops(1);
  ops[0].set_name("short");
  const std::string* const name = &ops[0].name();
  const tfl::OpProfilingStat* const memory = ops[0].mutable_mem_kb();
  ops.resize(100);
  CHECK(&ops[0].name() == name);
  CHECK(&ops[0].mem_kb() == memory);
}

TEST_CASE("a message or a list may be merged with itself") {
  tfl::RuntimeSubgraph subgraph;
  for (int i = 0; i < 4; ++i) {
    subgraph.add_execution_plan(i);
    subgraph.add_nodes()->set_id(i);
  }
  subgraph.MergeFrom(subgraph);
  REQUIRE(subgraph.nodes_size() == 8);
  CHECK(subgraph.nodes(7).id() == 3);
  const std::vector<int> twice = {0, 1, 2, 3, 0, 1, 2, 3};
  const auto& plan = subgraph.execution_plan();
  CHECK(std::equal(plan.begin(), plan.end(), twice.begin(), twice.end()));
}

}  // namespace
}  // namespace profwire::test
