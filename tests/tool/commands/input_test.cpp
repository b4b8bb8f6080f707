#include <random>

#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/programs.hpp"
#include "support/wire_bytes.hpp"
#include "tool/commands/run_tool.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

std::string type_of(const std::string& input) {
  const std::string line = output_of("check in", input);
  return line.substr(4, line.find(',') - 4);
}

std::string graph_def() {
  const auto node = [](const char* name, const char* op, const std::string& inputs) {
    const std::string attr = payload_field(1, "dtype") + payload_field(2, number_field(6, 1));
    return payload_field(1,
                         payload_field(1, name) + payload_field(2, op) + inputs +
                             payload_field(5, attr));
  };
  return node("x", "Placeholder", "") + node("w", "Const", "") +
         node("y", "MatMul", payload_field(3, "x") + payload_field(3, "w")) + payload_field(2, "") +
         payload_field(4, number_field(1, 27));
}

TEST_CASE("every sample is recognised in every form") {
  for (const CorpusFile& file : sample_files()) {
    const std::string bytes = read_bytes(file.path);
    INFO(file.name);
    CHECK(output_of("check in", bytes) == "in: " + file.type + ", binary, " +
                                              std::to_string(bytes.size()) + " bytes, depth " +
                                              std::to_string(file.depth) + ", 0 unknown fields\n");
    CHECK(type_of(output_of("convert in --to text", bytes)) == file.type);
    CHECK(type_of(output_of("convert in --to json", bytes)) == file.type);
  }
}

TEST_CASE("an op log is 2016's only if it writes its zeros") {
  const std::string entry = payload_field(1, "conv");
  CHECK(type_of(payload_field(1, entry + number_field(2, 5))) == "tensorflow.tfprof.OpLogProto");
  CHECK(type_of(payload_field(1, entry + number_field(2, 0))) == "tensorflow.tfprof.OpLog");
}

TEST_CASE("a TFLite profile without its wrapper is recognised") {
  const std::string op = payload_field(1, "ADD") + payload_field(2, number_field(3, 9));
  CHECK(type_of(payload_field(1, payload_field(1, "main") + payload_field(3, op))) ==
        "tflite.profiling.ModelProfilingData");
}

TEST_CASE("benchmark_model's results and graphs are recognised, and come back through every form") {
  for (const auto& row : read_table(data_path("benchmark_model/MANIFEST.tsv"))) {
    for (const bool is_result : {false, true}) {
      const std::string name = row[0] + (is_result ? ".result.pb" : ".runtime_info.pb");
      const std::string bytes = read_bytes(data_path("benchmark_model/" + name));
      for (const std::string form : {"binary", "text", "json"}) {
        INFO(name, " as ", form);
        const std::string converted = output_of("convert in --to " + form, bytes);
        CHECK(type_of(converted) == (is_result ? "tflite.tools.benchmark.BenchmarkResult"
                                               : "tflite.profiling.ModelRuntimeDetails"));
        CHECK(output_of("convert in --to binary", converted) == bytes);
      }
    }
  }
}

TEST_CASE("a short message is not taken for a result or a graph that it fits by chance") {
  // M and U are the tags of two latencies, and 2 is that of a subgraph's name.
  for (const char* net_name : {"Model", "ModelUnits", "2\tnine_long"}) {
    CHECK(type_of(payload_field(2, net_name)) == "caffe2.ProfDAGProtos");
    CHECK(type_of(payload_field(2, net_name) + number_field(99, 1)) == "caffe2.ProfDAGProtos");
  }
  CHECK(type_of("model_name: 'a'") == "tflite.profiling.BenchmarkProfilingData");
  CHECK(type_of(R"({"modelName": "a"})") == "tflite.profiling.BenchmarkProfilingData");
  CHECK(type_of(payload_field(2, from_hex("0d 0000803f"))) ==
        "tflite.tools.benchmark.BenchmarkResult");
}

TEST_CASE("a profile with no name and no initialization is not taken for a packed list") {
  // ProfileProto's field 3 is such a list, and knows every field of this if the subgraph is in it.
  const std::string op = payload_field(1, "ADD") + payload_field(2, number_field(3, 9));
  for (const std::string& newer : {std::string(), number_field(40, 1)}) {
    CHECK(type_of(payload_field(3, payload_field(1, payload_field(3, op + newer)))) ==
          "tflite.profiling.BenchmarkProfilingData");
  }
}

TEST_CASE("a field with another wire type is an error with its place, unless --type is given") {
  const std::string bytes = sample("tflite/tiny_builtin.pb") + number_field(1, 7);
  CHECK(error_of("top in", bytes) ==
        Contains("byte 452, in (field 1): the field has another wire type"));
  CHECK(output_of("convert in --to binary --type BenchmarkProfilingData", bytes) == bytes);
  CHECK(error_of("top in --budget 1s --type BenchmarkProfilingData", bytes) ==
        Contains("another wire type"));
}

TEST_CASE("text that also parses as a message is not taken for one") {
  // R is the tag of a graph node's devices, and u the length 117. x is the tag of a time.
  const std::string log = "Running\nADD took 96 ticks (0 ms).\n";
  CHECK(searchable(output_of("top in --format json", log + std::string(119 - log.size(), '\n'))) ==
        Contains("\"total_ticks\": 96"));
  CHECK(error_of("top in", "x\n") == Contains("nor a device log"));
}

TEST_CASE("the console of a benchmark_model that could not start says so") {
  const std::string start = "INFO: STARTING!\nINFO: Log parameter values verbosely: [0]\n";
  CHECK(error_of("top in", start + "ERROR: Could not open 'a'.\nERROR: Benchmarking failed.\n") ==
        Contains("a benchmark_model that failed; its ERROR lines"));
  CHECK(error_of("top in", start) == Contains("with no measured runs"));
}

TEST_CASE("a model's outputs are read only when --type names them") {
  const std::string outputs = sample("models/mixed.outputs.pb");
  CHECK(error_of("convert in --to text", outputs) == Contains("not a profile of a known type"));
  CHECK(error_of("top in --type Example", outputs) == Contains("is not a profile of ops"));
  const std::string text = output_of("convert in --type Example --to text", outputs);
  CHECK(searchable(text) ==
        Contains("key: \"Identity\"\n    value {\n      int64_list {\n        value: 44\n"));
  CHECK(output_of("convert in --type Example --to binary", text) == outputs);
}

TEST_CASE("a notebook and a list of trace events are refused by name") {
  CHECK(error_of("top in", sample("inputs/readers/cells.ipynb")) ==
        Contains("a Jupyter notebook; copy"));
  CHECK(error_of("top in", sample("inputs/readers/session-events.json")) == Contains("Perfetto"));
}

TEST_CASE("a tie names the types and asks for --type") {
  const char* const tie =
      "tensorflow.tfprof.GraphNodeProto or tensorflow.tfprof.MultiGraphNodeProto; choose one with "
      "--type";
  CHECK(error_of("top in", payload_field(1, "root") + number_field(2, 5)) == Contains(tie));
  CHECK(error_of("top in", "name: 'root' exec_micros: 5") == Contains(tie));
}

TEST_CASE("a newer producer's fields do not hide the type") {
  for (const CorpusFile& file : sample_files()) {
    INFO(file.name);
    CHECK(type_of(read_bytes(file.path) + number_field(99, 1)) == file.type);
  }
  CHECK(type_of(sample("tflite/tiny_builtin.pb") + payload_field(99, std::string(9000, 'x'))) ==
        "tflite.profiling.BenchmarkProfilingData");
  // Caffe2's type reads this with no unknown field at all, since a string swallows the subgraph.
  const std::string op = payload_field(1, "ADD") + payload_field(5, "a") + payload_field(40, "new");
  CHECK(
      output_of("check in",
                payload_field(3, payload_field(1, payload_field(3, op) + payload_field(3, op)))) ==
      "in: tflite.profiling.BenchmarkProfilingData, binary, 36 bytes, depth 3, 2 unknown fields, "
      "the first at runtime_profile.subgraph_profiles[0].per_op_profiles[0].(field 40)\n");
}

TEST_CASE("a report skips unknown names with a warning, and convert refuses to drop them") {
  const std::string json = R"({"stats": [{"name": "Conv", "mean": 2, "stddev": 0, "joules": 1}]})";
  const Outcome top = run_tool("top in", json);
  CHECK(top.status == 0);
  CHECK(searchable(top.out) == Contains("Conv"));
  CHECK(searchable(top.err) ==
        Contains("warning: in: skipped 1 unknown name; the first is at line 1, column 53"));
  CHECK(error_of("convert in --to binary", json) == Contains("joules"));
}

TEST_CASE("a file of another kind is never shown as an empty profile") {
  CHECK(error_of("top in", "") == "profwire: error: in: the input is empty\n");
  CHECK(error_of("top in", " \n# nothing\n") == Contains("empty"));
  CHECK(error_of("top in", "{}") == Contains("holds no fields"));
  CHECK(error_of("top in", graph_def()) ==
        Contains("a protobuf message, but not a profile of a known type"));
  CHECK(error_of("top in", "node { name: 'x' }") == Contains("no known type of profile"));
  CHECK(error_of("top in", R"({"traceEvents": []})") == Contains("no known type of profile"));
  CHECK(error_of("top in", "Dear reader,\n") ==
        Contains("nor a device log; it starts with \"Dear reader,"));
  CHECK(error_of("top in", from_hex("1c000000") + "TFL3" + from_hex("1400")) ==
        Contains("TFLite model"));
  CHECK(error_of("top in --type BenchmarkProfilingData", graph_def()) ==
        Contains("does not look like"));
  CHECK(error_of("top in --type BenchmarkProfilingData", "") == Contains("empty"));

  std::mt19937 random(2);
  for (std::size_t round = 0; round != 2000; ++round) {
    std::string noise(16 + round % 200, '\0');
    for (char& byte : noise) byte = static_cast<char>(random());
    INFO(to_hex(noise));
    REQUIRE(run_tool("top in", noise).status == 1);
  }
}

TEST_CASE("a --type that fits worse than another draws a warning, and one that fails a hint") {
  const std::string tflite = sample("tflite/tiny_builtin.pb");
  const Outcome wrong = run_tool("convert in --to binary --type ProfDAGProtos", tflite);
  CHECK(wrong.status == 0);
  CHECK(wrong.out == tflite);
  CHECK(searchable(wrong.err) == Contains("it reads as tflite.profiling.BenchmarkProfilingData"));
  CHECK(error_of("top in --type GraphNodeProto", output_of("convert in --to text", tflite)) ==
        Contains("it reads as tflite.profiling.BenchmarkProfilingData"));
  CHECK(error_of("top in --type BenchmarkProfilingData", sample("caffe2/lenet.per_op.pb")) ==
        Contains("it reads as caffe2.ProfDAGProtos"));
  for (const CorpusFile& file : sample_files()) {
    const Outcome right = run_tool("check in --type " + file.type, read_bytes(file.path));
    INFO(file.name);
    CHECK(right.status == 0);
    CHECK(right.err.empty());
  }
}

TEST_CASE("binary that starts like JSON, or is all printable, is still binary") {
  const std::string entry =
      payload_field(1, std::string(34, 'n')) + payload_field(3, std::string(85, 't'));
  REQUIRE(payload_field(1, entry).substr(0, 4) == "\n{\n\"");
  CHECK(output_of("convert in --to binary", payload_field(1, entry)) == payload_field(1, entry));
  const std::string comment = payload_field(1, std::string(35, 'n'));
  CHECK(output_of("convert in --to text --type GraphNodeProto", comment) ==
        "name: \"" + std::string(35, 'n') + "\"\n");
}

TEST_CASE("an error names the file, the place, the path and the type that was chosen") {
  const std::string cut = sample("tflite/mobilenet_v2_builtin.pb").substr(0, 6000);
  CHECK(error_of("top -", cut) == Contains("profwire: error: standard input: byte "));
  CHECK(error_of("top -", cut) ==
        Contains(", in runtime_profile.subgraph_profiles[0].per_op_profiles["));
  CHECK(error_of("top -", cut) == Contains("at least 5672 too soon"));
  CHECK(error_of("top -", cut) == Contains("(read as tflite.profiling.BenchmarkProfilingData)"));
  CHECK(error_of("top in", "stats {\n  name: 'a'\n  mean: fast\n}") ==
        Contains("in: line 3, column 9, in stats[0].mean: "));
}

TEST_CASE("JSON with a slip in it is told as JSON, and what stands before it is shown") {
  CHECK(error_of("top in", "{\"netName\": \"n\",\n}") ==
        Contains("(read as caffe2.ProfDAGProtos)"));
  for (const std::string start : {"```json\n", "// note\n", "/* note\n */"}) {
    const std::string cause =
        start[0] == '`' ? "Markdown" : "it starts with \"" + start.substr(0, 2);
    CHECK(error_of("top in", start + R"({"netName": "n"})") == Contains(cause.c_str()));
  }
}

TEST_CASE("a large file that is typed by its start is still checked to its end") {
  std::string log;
  for (int copy = 0; copy != 8; ++copy) log += sample("tensorflow/tiny.oplog.pb");
  CHECK(type_of(log) == "tensorflow.tfprof.OpLogProto");
  CHECK(error_of("top in", log + std::string(9, '\0')) == Contains("padded with 9 bytes"));
  CHECK(error_of("top in", log + payload_field(1, payload_field(1, "\xFF"))) ==
        Contains("].name: the string is not valid UTF-8"));
}

TEST_CASE("a conflict of wire types is an error however late in a large file") {
  // The last entry's float_ops, which is a varint, comes as a string.
  const std::string entry = payload_field(1, "conv") + number_field(2, 5) + payload_field(3, "t");
  std::string log =
      payload_field(1, entry + payload_field(4, payload_field(1, number_field(6, 1))));
  while (log.size() < 40000) log += payload_field(1, entry);
  CHECK(type_of(log) == "tensorflow.tfprof.OpLogProto");
  CHECK(error_of("top in", log + payload_field(1, payload_field(2, "5"))) ==
        Contains("].(field 2): the field has another wire type"));
}

TEST_CASE("frames pass a gate beside tables of the same runs, but not beside another model's") {
  const std::string frames = sample("models/loop.recorder.log");
  const std::string gate = "top in --budget 999999999ticks";
  const Outcome same = run_tool(gate, sample("models/loop.Log.log") + frames);
  CHECK(same.status == 0);
  CHECK(same.out == run_tool(gate, frames).out);
  CHECK(error_of(gate, frames + "SOFTMAX took 96 ticks (0 ms).\n") == Contains("also holds"));
}

TEST_CASE("a damaged TFLite file is not taken for a sound Caffe2 one") {
  std::string bytes = sample("tflite/mobilenet_v2_builtin.pb");
  bytes.replace(5000, 200, 200, '\xFF');
  CHECK(error_of("top in", bytes) == Contains("(read as tflite.profiling.BenchmarkProfilingData)"));
}

TEST_CASE("a length in front is not taken for unknown fields") {
  const std::string bytes = with_length(sample("tensorflow/tiny.oplog.pb"));
  CHECK(error_of("top in", bytes) == Contains("read it with --delimited"));
}

TEST_CASE("an error about a limit names the flag that lifts it, in every form") {
  const std::string graph = sample("tensorflow/cnn.graph.pb");
  const std::string partial =
      sample("caffe2/lenet.per_type.pb") + payload_field(1, payload_field(1, "op"));
  for (const std::string form : {"binary", "text", "json"}) {
    const std::string deep = output_of("convert in --to " + form, graph);
    CHECK(error_of("top in --max-depth 27", deep) ==
          Contains("deeper than 27 levels; raise --max-depth"));
    CHECK(error_of("top in --max-depth 0", deep) == Contains("raise --max-depth"));
    CHECK(error_of("top in --max-memory 4K", deep) ==
          Contains("4096 bytes of memory; raise --max-memory"));
    CHECK(run_tool("top in --max-depth 28 --max-memory 1M", deep).status == 0);
    const std::string lacking = output_of("convert in --allow-partial --to " + form, partial);
    CHECK(error_of("top in", lacking) ==
          Contains("].mean: the required field is missing; --allow-partial"));
  }
}

TEST_CASE("check gives each file a line, and goes on after a bad one") {
  MemoryHost host;
  host.files = {{"a", from_hex("1f8b08")}, {"c", "net_name: 'n'"}};
  const Outcome outcome = run_on(host, "check a b c");
  CHECK(outcome.status == 1);
  CHECK(outcome.out ==
        "a: error: the input is gzip-compressed; unpack it with gunzip\n"
        "b: error: No such file or directory\n"
        "c: caffe2.ProfDAGProtos, text, 13 bytes, depth 0, 0 unknown fields\n");
}

}  // namespace
}  // namespace profwire::test
