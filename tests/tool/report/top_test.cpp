#include <string>

#include <doctest/doctest.h>

#include "support/text.hpp"
#include "tool/profile/units.hpp"
#include "tool/report/reports.hpp"
#include "tool/write/table.hpp"

namespace profwire::test {
namespace {

Source three_ops() {
  return tflite_source(tflite_op("[first]:0", "ADD", 250) +
                       tflite_op("[second]:1", "CONV", 1500, 30) +
                       tflite_op("[third]:2", "ADD", 250));
}

TEST_CASE("the table has the total, and then the costliest ops with their shares") {
  CHECK(output_of({"top"}, three_ops()) == R"(2 ms per run (2,000 µs) · 3 ops · 10 runs · TFLite

   TIME    ±  SHARE   CUM.                        CALLS  TYPE  OP
1.50 ms  ±2%  75.0%  75.0%  ████████████████████      1  CONV  [second]:1
 250 µs  ±0%  12.5%  87.5%  ███▍                      1  ADD   [first]:0
 250 µs  ±0%  12.5%   100%  ███▍                      1  ADD   [third]:2
)");
}

TEST_CASE("the table gives the total to the manifest's last digit") {
  CHECK(contains(output_of({"top"}, sample("tflite/mobilenet_v2_xnnpack.pb")), "(4,449.35 µs)"));
  CHECK(contains(output_of({"top"}, sample("tflite/while_rnn_builtin.pb")), "145.05 µs per run ·"));
}

TEST_CASE("CSV has every digit, and -n limits its rows but not their shares") {
  CHECK(output_of({"top", "--format", "csv", "--by", "type", "-n", "1"}, three_ops()) ==
        "name,type,time_us,stddev_us,calls,ops,share,cumulative_share,"
        "min_us,max_us,first_us,run_order,cpu_us,accelerator_us\n"
        "CONV,CONV,1500,30,1,1,0.75,0.75,,,,,,\n");
  const Source large = text_source("GraphNodeProto", "name: 'a' exec_micros: 123456789012345");
  CHECK(contains(output_of({"top", "--format", "csv"}, large), "a,,123456789012345,"));
}

TEST_CASE("the table sums up the rows that it leaves out; CSV and JSON leave none out") {
  const Source source = sample("tflite/mobilenet_v2_builtin.pb");
  const std::size_t ops = top_json(source)->rows.size();
  CHECK(ops == 65);
  CHECK(lines_of(output_of({"top", "--format", "csv"}, source)).size() == 1 + ops);
  CHECK(contains(output_of({"top"}, source), "… 45 more"));
  CHECK(contains(output_of({"top", "-n", "1"}, three_ops()), "500 µs       25.0%   100%"));
  CHECK(top_json(source, {"-n", "3"})->rows.size() == 3);
}

TEST_CASE("no line is wider than the terminal") {
  const Source loop = sample("tflite/while_rnn_builtin.pb");
  const Source mobilenet = sample("tflite/mobilenet_v2_builtin.pb");
  for (const unsigned width : {2U, 11U, 24U, 40U, 61U, 80U, 132U}) {
    const tool::Display display{true, width, false};
    std::string out = report({"diff"}, {loop, mobilenet}, display).out;
    for (const Source& source : {loop,
                                 mobilenet,
                                 sample("caffe2/lenet_extra_info.per_op.pb"),
                                 sample("tensorflow/nonascii.scope.pb"),
                                 sample("tensorflow/tiny.advice.pb")}) {
      out += report({"top"}, {source}, display).out;
    }
    REQUIRE(lines_of(out).size() > 100);
    for (const std::string& line : lines_of(out)) {
      INFO(line);
      CHECK(tool::display_width(line) <= width);
    }
  }
}

TEST_CASE(
    "80 columns hold the share, the cumulative share, the bar, the slowest call and the type") {
  const std::string out =
      report({"top"}, {sample("tflite/mobilenet_v2_builtin.pb")}, {true, 80, false}).out;
  for (const std::string part : {"SHARE", "CUM.", "█", "MAX CALL", "DEPTHWISE_CONV_2D", "]:3\n"}) {
    CHECK_MESSAGE(contains(out, part), part);
  }
}

TEST_CASE("colour is used only where the display has it") {
  const auto shown = [](const Words& command, bool has_colour) {
    const CommandResult printed = report(command, {three_ops()}, {true, 80, has_colour});
    REQUIRE(printed.status == ExitStatus::done);
    return printed.out;
  };
  CHECK(contains(shown({"top"}, true), "\x1b[1m"));
  CHECK(!contains(shown({"top"}, false), "\x1b"));
  CHECK(!contains(shown({"top", "--format", "json"}, true), "\x1b"));
}

TEST_CASE("a shortened name keeps what tells it from the others") {
  using namespace tool;
  CHECK(display_width("模型é") == 5);
  CHECK(cut_end("模型模型", 6) == "模型…");
  CHECK(cut_name("a.py:7:main > b.py:9:dense", 13) == "…b.py:9:dense");
  CHECK(cut_name("gradients/layer5/MatMul_grad/MatMul", 22) == "…/MatMul_grad/MatMul");
  CHECK(cut_name("[model/block_3/Relu;model/block_3/conv]:10", 20) == "[…/block_3/Relu…]:10");
  CHECK(cut_name("[model/block_3/Relu;model/block_3/conv]:10", 15) == "[…/block_3…]:10");
}

TEST_CASE("a figure is given in the unit that suits it") {
  using tool::Metric;
  using tool::Unit;
  CHECK(Unit{Metric::time}.cell(0.05) == "50 ns");
  CHECK(Unit{Metric::time}.cell(9.996) == "10.0 µs");
  CHECK(Unit{Metric::time}.cell(999.6) == "1.00 ms");
  CHECK(Unit{Metric::time}.cell(7.2e9) == "7,200 s ");
  CHECK(Unit{Metric::time, true}.cell(1234567) == "1,234,567");
  CHECK(Unit{Metric::memory}.cell(24) == "24 B  ");
  CHECK(Unit{Metric::memory}.cell(1536 * 1024) == "1.50 MiB");
  CHECK(Unit{Metric::params}.phrase(25557032) == "25.557 M parameters");
}

TEST_CASE("a metric or grouping that the file lacks is said to be missing") {
  const struct {
    const char* file;
    Words command;
    const char* hint;
  } cases[] = {
      {"tflite/mlp_toy_delegate.pb", {"top", "--metric", "memory"}, "only a breakdown has memory"},
      {"caffe2/lenet.per_op.pb", {"top", "--metric", "flops"}, "which has time"},
      {"caffe2/lenet.per_type.pb", {"top", "--by", "op"}, "--by type"},
      {"tensorflow/cnn.graph.pb", {"top", "--by", "type"}, "--by op"},
      {"tensorflow/tiny.oplog.pb", {"top", "--metric", "time"}, "which has flops"},
      {"tensorflow/tiny.advice.pb", {"top", "--metric", "time"}, "advice"},
  };
  for (const auto& each : cases) {
    const CommandResult printed = report(each.command, {sample(each.file)});
    INFO(printed.err);
    CHECK(printed.status == ExitStatus::failed);
    CHECK(printed.out.empty());
    CHECK(contains(printed.err, "missing"));
    CHECK(contains(printed.err, each.hint));
  }
}

TEST_CASE("a profile with no rows says so, and is no failure") {
  const Source source = sample("caffe2/lenet_1run.per_op.pb");
  CHECK(contains(output_of({"top"}, source), "no runs recorded"));
  CHECK(contains(output_of({"top", "--by", "type", "--metric", "flops"}, source),
                 "no runs recorded"));
  CHECK(contains(report({"top", "--format", "json"}, {source}).err, "no runs recorded"));
  CHECK(contains(output_of({"export", "--to", "svg"}, source), "no runs recorded"));
  CHECK(lines_of(output_of({"top", "--format", "csv"}, source)).size() == 1);
}

TEST_CASE("advice is printed line by line") {
  const Source advice =
      text_source("AdviceProto", R"(checkers { key: "Slow" value { reports: "one\n two\x1b" } })");
  CHECK(output_of({"top"}, advice) == "Slow\n  one\n   two\\x1b\n");
  CHECK(contains(output_of({"top", "--format", "json"}, advice),
                 R"({"checker": "Slow", "report": "one\n two\u001b"})"));
  CHECK(contains(report({"export", "--to", "svg"}, {advice}).err, "top prints its reports"));
}

TEST_CASE("a message that is no profile is refused by name") {
  const CommandResult printed = report({"top"}, {text_source("OpProfilingStat", "avg: 3")});
  CHECK(printed.status == ExitStatus::failed);
  CHECK(contains(printed.err, "tflite.profiling.OpProfilingStat is not a profile"));
}

}  // namespace
}  // namespace profwire::test
