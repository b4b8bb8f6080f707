// Tests with hostile input: names with control characters or markup, figures that are not usable
// numbers, and structures that could make the output far larger than the input.
#include <cstdint>
#include <string>

#include <doctest/doctest.h>
#include <profwire/wire/utf8.hpp>

#include "support/text.hpp"
#include "tool/commands/commands.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

// Runs each text report on the source, and requires that all succeed.
std::vector<CommandResult> every_report(const Source& source) {
  std::vector<CommandResult> all;
  for (const char* format : {"table", "csv", "json"}) {
    all.push_back(report({"top", "--format", format}, {source}));
    all.push_back(report({"diff", "--format", format}, {source, source}));
  }
  all.push_back(report({"top"}, {source}, {true, 60, false}));
  for (int i = 0; i != static_cast<int>(tool::ExportFormat::count); ++i) {
    const auto format = static_cast<tool::ExportFormat>(i);
    // These two take only one producer's profiles.
    const bool is_special =
        format == tool::ExportFormat::model_explorer || format == tool::ExportFormat::trace;
    if (is_special || tool::is_binary(format)) continue;
    const std::string name(tool::export_format_name(format));
    all.push_back(report({"export", "--to", name.c_str()}, {source}));
  }
  for (const CommandResult& printed : all) {
    REQUIRE_MESSAGE(printed.status == ExitStatus::done, printed.err);
  }
  return all;
}

Source one_op_named(std::string_view name) { return tflite_source(tflite_op(name, "", 1)); }

TEST_CASE("no report lets a name steer the terminal, or prints what is not UTF-8") {
  const std::string name = R"(\x1b[2J\r\x7f\302\233\342\200\256\xff\0)";
  const std::string text = "model_name: '" + name + "' runtime_profile { subgraph_profiles { " +
                           tflite_op("a" + name + ":0", name, 5) +
                           "} subgraph_profiles { subgraph_index: 1 subgraph_name: '" + name +
                           "' " + tflite_op(name + ":0", name, 1) + "} }";
  const Source source = text_source("BenchmarkProfilingData", text);
  std::vector<CommandResult> all = every_report(source);
  all.push_back(report({"export", "--to", "model-explorer"}, {source}));
  REQUIRE_MESSAGE(all.back().status == ExitStatus::done, all.back().err);
  for (const CommandResult& printed : all) {
    const std::string shown = printed.out + printed.err;
    INFO(shown);
    CHECK(is_valid_utf8(Bytes(shown)));
    CHECK(shown.find('\0') == std::string::npos);
    for (const char* control : {"\x1b", "\r", "\x7f", "\302\233", "\342\200\256"}) {
      CHECK(!contains(shown, control));
    }
  }
}

TEST_CASE("JSON gives a name back as it was") {
  const auto top = top_json(one_op_named(R"(a\"\\x\n\x1b\x7f\302\233模)"));
  CHECK(*top->rows[0].name == "a\"\\x\n\x1b\x7f\302\233模");
}

TEST_CASE("a name is no formula in CSV, and no more than one cell") {
  const auto first_cells = [](std::string_view name) {
    const Words lines = lines_of(output_of({"top", "--format", "csv"}, one_op_named(name)));
    REQUIRE(lines.size() == 2);
    return lines[1].substr(0, lines[1].find(",,1,"));
  };
  CHECK(first_cells("=1+1") == "'=1+1");
  CHECK(first_cells(" @cmd") == "' @cmd");
  CHECK(first_cells("-2") == "'-2");
  CHECK(first_cells(R"(\t+2)") == R"(\t+2)");
  CHECK(first_cells(R"(+a,\"b\"\nc)") == R"("'+a,""b""\nc")");
}

TEST_CASE("a name is no markup in the flame graph") {
  const std::string svg =
      output_of({"export", "--to", "svg"}, one_op_named(R"(</title><script>&x;]]>\357\277\277)"));
  CHECK(contains(svg, "&lt;/title&gt;&lt;script&gt;&amp;x;]]&gt;\357\277\275"));
  CHECK(!contains(svg, "<script"));
  CHECK(!contains(svg, "\357\277\277"));
}

TEST_CASE("a name is one frame on one line of folded stacks") {
  const auto folded = [](std::string_view name) {
    return output_of({"export", "--to", "folded"}, one_op_named(name));
  };
  CHECK(folded(R"(a;b\nc)") == "a,b\\nc 1000\n");
  CHECK(folded("# layer 12") == "_ layer_12 1000\n");
  CHECK(folded("") == "(unnamed) 1000\n");
}

TEST_CASE("figures that are negative or not finite count as zero, with a warning") {
  const Source source = text_source("ProfDAGProtos", R"(
      stats { name: "a" mean: nan stddev: nan }  stats { name: "b" mean: -5 stddev: -1 }
      stats { name: "c" mean: inf stddev: inf }  stats { name: "d" mean: 2 stddev: 3e38 })");
  CHECK(*top_json(source)->total_us == 2000);
  for (const CommandResult& printed : every_report(source)) {
    INFO(printed.out);
    CHECK(contains(printed.err, "3 time figures counted as 0"));
    CHECK(!contains(printed.out, "nan"));
    CHECK(!contains(printed.out, "inf"));
  }
}

TEST_CASE("the largest figures add up without overflow") {
  const std::string op =
      "per_op_profiles { times_called: 1 inference_microseconds { count: 1 sum: " +
      std::to_string(INT64_MAX) + " } }";
  const Source source = tflite_source(op + op + op);
  CHECK(*top_json(source)->total_us == 3 * 0x1p63);
  for (const CommandResult& printed : every_report(source)) CHECK(!printed.out.empty());
}

TEST_CASE("views 10,000 levels deep give reports in proportion, with the whole total") {
  const std::size_t depth = 10000;
  const std::string end = repeat("}", depth);
  const std::string code = repeat("children { name: 'f.py:1:call' exec_micros: 1 ", depth) + end;
  const std::string graph = repeat("children { name: 'a/b' exec_micros: 1 ", depth) + end;
  const std::string path = "exec_micros: 10000 name: '" + repeat("a/", depth) + "'";
  for (const Source& source : {text_source("MultiGraphNodeProto", code),
                               text_source("GraphNodeProto", graph),
                               text_source("GraphNodeProto", path)}) {
    CHECK(*top_json(source, {"-n", "1"})->total_us == 10000);
    CHECK(output_of({"export", "--to", "svg"}, source).size() < 500000);
    CHECK(output_of({"export", "--to", "pprof"}, source).size() < 500000);
    const std::string folded = output_of({"export", "--to", "folded"}, source);
    CHECK(folded.size() < 500000);
    long sum = 0;
    for (const std::string& line : lines_of(folded)) sum += std::stol(line.substr(line.rfind(' ')));
    CHECK(sum == 10000000);
  }
  CHECK(
      contains(report({"export", "--to", "folded"}, {text_source("MultiGraphNodeProto", code)}).err,
               "cut to 256 frames"));
}

TEST_CASE("long frames above many ops do not multiply") {
  std::string ops;
  for (int i = 0; i != 1000; ++i) {
    ops += "graph_nodes { name: '" + std::to_string(i) + "' exec_micros: 1 }";
  }
  const std::string frame = "children { name: 'f:1:" + std::string(1000, 'x') + "' ";
  const Source code =
      text_source("MultiGraphNodeProto",
                  repeat(frame, 200) + "exec_micros: 1000 " + ops + repeat("}", 200));
  const std::string folded = output_of({"export", "--to", "folded"}, code);
  CHECK(occurrences(folded, " 1000\n") == 1000);
  CHECK(folded.size() < 20000000);

  const Source type =
      text_source("MultiGraphNodeProto",
                  "name: '" + std::string(100000, 'T') + "' exec_micros: 1000 " + ops);
  for (const CommandResult& printed : every_report(type)) CHECK(printed.out.size() < 1000000);
}

}  // namespace
}  // namespace profwire::test
