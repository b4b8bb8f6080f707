#include <cmath>
#include <string>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

std::string exported(const char* format, const Source& source) {
  return output_of({"export", "--to", format}, source);
}

TEST_CASE("folded stacks add up to the total, in nanoseconds") {
  for (const CorpusFile& file : sample_files()) {
    if (file.total_us.empty()) continue;
    INFO(file.name);
    double sum = 0;
    for (const std::string& line : lines_of(exported("folded", corpus_source(file)))) {
      sum += static_cast<double>(std::stoll(line.substr(line.rfind(' '))));
    }
    CHECK(std::abs(sum - 1000 * std::stod(file.total_us)) <= 50);
  }
}

TEST_CASE("a stack is the op's type, its scope or the code that made it") {
  CHECK(contains(exported("folded", sample("tflite/while_rnn_builtin.pb")),
                 "FULLY_CONNECTED;[MatMul]:1 1000\n"));
  CHECK(
      contains(exported("folded", sample("tensorflow/tiny.op.pb")), "BiasAdd;fc/BiasAdd 88000\n"));
  CHECK(contains(exported("folded", sample("tensorflow/tiny.profile.pb")), "fc;BiasAdd 88000\n"));
  const std::string code = exported("folded", sample("tensorflow/tiny.code.pb"));
  CHECK(contains(code, "train.py:75:<module>;train.py:26:tiny;train.py:19:dense;"));
  CHECK(contains(code, ";ops.py:1200:from_node_def;fc/BiasAdd 88000\n"));
}

TEST_CASE("the graph view's inputs are not taken for a hierarchy") {
  const Source graph = text_source("GraphNodeProto", R"(name: "_TFProfRoot"
      children { name: "b/Relu" exec_micros: 1 children { name: "a/Conv" exec_micros: 2 } })");
  CHECK(exported("folded", graph) == "b;Relu 1000\na;Conv 2000\n");
}

TEST_CASE("rounding many small ops loses nothing") {
  std::string ops;
  for (const char* name : {"a", "b", "c"}) {
    ops += "per_op_profiles { name: '" + std::string(name) +
           "' times_called: 1 inference_microseconds { sum: 1 count: 3 } }";
  }
  CHECK(exported("folded", tflite_source(ops)) == "a 333\nb 334\nc 333\n");
}

TEST_CASE("a flame graph's boxes are as wide as their share, and each has a tooltip") {
  const std::string svg =
      exported("svg", tflite_source(tflite_op("x:0", "A", 250) + tflite_op("y:1", "B", 750)));
  CHECK(occurrences(svg, "<title>") == 5);
  CHECK(contains(svg, "<title>y:1\nB\n750 µs · 75.0%</title><rect x=\"16\""));
  // 1,168 pixels between the margins, and one between boxes.
  CHECK(occurrences(svg, R"(width="875")") == 2);
  CHECK(occurrences(svg, R"(<rect x="892")") == 2);
  CHECK(!contains(svg, "<script"));
  CHECK(!contains(svg, "href"));
}

TEST_CASE("a flame graph draws breakdowns apart, and the other formats say that they lack them") {
  const Source loop = sample("tflite/while_rnn_builtin.pb");
  CHECK(contains(exported("svg", loop), "Subgraph while_body"));
  const CommandResult folded = report({"export", "--to", "folded"}, {loop});
  CHECK(!contains(folded.out, "LESS"));
  CHECK(contains(folded.err, "2 breakdowns"));
}

TEST_CASE("the picture in the docs is what the tool draws today") {
  CHECK((exported("svg", sample("tensorflow/cnn.graph.pb")) ==
         read_bytes(source_path("docs/flame-graph.svg"))));
}

TEST_CASE("a Model Explorer overlay has milliseconds by node, and no delegate's rows") {
  const CommandResult printed =
      report({"export", "--to", "model-explorer"},
             {text_source("ModelProfilingData",
                          "subgraph_profiles {" + tflite_op("[a:1]:10", "ADD", 1500) +
                              tflite_op("Delegate/Conv:0", "Conv", 9) +
                              tflite_op("[b]:2", "ADD", 250) +
                              "} subgraph_profiles { subgraph_index: 3 " +
                              tflite_op("[c]:0", "LESS", 2) + "}")});
  CHECK(contains(printed.err, "left out 1 row"));
  std::string compact;
  for (const char c : printed.out) compact.append(c == ' ' || c == '\n' ? 0 : 1, c);
  const std::string gradient =
      R"("gradient":[{"stop":0,"bgColor":"green"},{"stop":1,"bgColor":"red"}])";
  CHECK(compact == R"({"main":{"results":{"2":{"value":0.25},"10":{"value":1.5}},)" + gradient +
                       R"(},"subgraph_3":{"results":{"0":{"value":0.002}},)" + gradient + "}}");
}

TEST_CASE("a Model Explorer overlay has no digits that come from rounding") {
  const CommandResult printed =
      report({"export", "--to", "model-explorer"},
             {text_source("ModelProfilingData",
                          R"(subgraph_profiles { per_op_profiles { name: "[a]:0" times_called: 1
         inference_microseconds { sum: 4364 count: 20 } } })")});
  CHECK(contains(printed.out, R"({"value": 0.2182})"));
}

TEST_CASE("a Model Explorer overlay needs a TFLite profile") {
  const CommandResult printed =
      report({"export", "--to", "model-explorer"}, {sample("caffe2/lenet.per_op.pb")});
  CHECK(printed.status == ExitStatus::failed);
  CHECK(contains(printed.err, "needs a TFLite profile"));
}

}  // namespace
}  // namespace profwire::test
