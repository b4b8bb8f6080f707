// Several messages in one file are never added up in silence.
#include <string>

#include "support/wire_bytes.hpp"
#include "tool/commands/run_tool.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

TEST_CASE("any sample joined to itself stops a gate, and no report or check passes it in silence") {
  for (const CorpusFile& file : sample_files()) {
    // Advice and the graph have no figures, and a net's name alone is only set again.
    if (file.type == "tensorflow.tfprof.AdviceProto" ||
        file.type == "tflite.profiling.ModelRuntimeDetails" || file.depth == 0)
      continue;
    INFO(file.name);
    const std::string joined = read_bytes(file.path) + read_bytes(file.path);
    CHECK(searchable(run_tool("top in", joined).err) == Contains("twice"));
    CHECK(run_tool("diff in in --fail-above 5", joined).status == 1);
  }
  const std::string joined =
      sample("tflite/tiny_builtin.pb") + sample("tflite/while_rnn_builtin.pb");
  const Outcome merged = run_tool("convert in --to binary", joined);
  CHECK(merged.status == 0);
  CHECK(searchable(merged.err) == Contains("\"init_profile\" twice"));
  CHECK(searchable(run_tool("top in", merged.out).err) == Contains("subgraph 0 is listed twice"));
}

TEST_CASE("a name that is set again after a message is no second message") {
  const Outcome outcome =
      run_tool("top in", sample("caffe2/lenet.per_op.pb") + payload_field(2, "renamed"));
  CHECK(searchable(outcome.out) == Contains("renamed"));
  CHECK(outcome.err.empty());
}

TEST_CASE("a stream in any form asks for --delimited") {
  const std::string one = with_length(sample("tensorflow/tiny.oplog.pb"));
  for (const std::string form : {"binary", "text", "json"}) {
    const std::string stream = output_of("convert in --delimited --to " + form, one + one);
    for (const char* command : {"top in", "convert in --to json"}) {
      CHECK(error_of(command, stream) == Contains("--delimited"));
    }
  }
}

TEST_CASE("a stream of mixed types names both, in any form") {
  for (const std::string form : {"binary", "text", "json"}) {
    const auto in_form = [&](const char* name) {
      return output_of("convert in --delimited --to " + form, with_length(sample(name)));
    };
    const std::string caffe2 = in_form("caffe2/lenet.per_op.pb");
    const std::string tflite = in_form("tflite/tiny_builtin.pb");
    INFO(form);
    CHECK(error_of("top in --delimited", std::string(caffe2).append(caffe2).append(tflite)) ==
          Contains(" and a "));
    CHECK(error_of("top in --delimited", tflite + caffe2) == Contains(" and a "));
    CHECK(error_of("top in --delimited --type ProfDAGProtos", caffe2 + tflite) ==
          Contains("a caffe2.ProfDAGProtos and a tflite"));
    const std::string scopes = in_form("tensorflow/nonascii.scope.pb");
    const std::string ops = in_form("tensorflow/tiny.op.pb");
    for (const std::string& views : {scopes + ops, ops + scopes}) {
      CHECK(error_of("top in --delimited", views) == Contains(" and a "));
    }
  }
}

TEST_CASE("a message of another type that could pass for unknown fields is named") {
  const std::string joined =
      sample("tflite/tiny_builtin.pb") + sample("tensorflow/tiny.scope_tensor_value.pb");
  CHECK(error_of("top in", joined) ==
        Contains("BenchmarkProfilingData and a tensorflow.tfprof.GraphNodeProto"));
}

TEST_CASE("two samples of different types that are joined never pass a gate") {
  const char* const names[] = {"caffe2/lenet.per_op.pb",
                               "tflite/tiny_builtin.pb",
                               "tensorflow/tiny.op.pb",
                               "tensorflow/nonascii.scope.pb",
                               "tensorflow/tiny.profile.pb"};
  for (const std::string form : {"binary", "text"}) {
    for (const char* first : names) {
      for (const char* second : names) {
        INFO(form, ": ", std::string(first), " and ", std::string(second));
        const std::string joined = output_of("convert in --to " + form, sample(first)) +
                                   output_of("convert in --to " + form, sample(second));
        CHECK(run_tool("diff in in --fail-above 5", joined).status == 1);
      }
    }
  }
}

}  // namespace
}  // namespace profwire::test
