// Tests of --budget and --deadline.
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

constexpr ExitStatus passes = ExitStatus::done;
constexpr ExitStatus is_over = ExitStatus::over_threshold;
constexpr ExitStatus cannot_judge = ExitStatus::failed;

CommandResult gate(const char* flag, const char* time, const Source& source) {
  return report({"top", flag, time}, {source});
}

// Runs of 1,100 and 1,200 µs, whose ops are slowest in different runs.
Source two_runs() {
  ScriptedRecorder recorder;
  recorder.run_of("CONV", 1000);
  recorder.op("ADD", 100);
  recorder.run_of("CONV", 900);
  recorder.op("ADD", 300);
  return {recorder.frames(), {}};
}

TEST_CASE("--budget judges the mean run in any unit, and exactly the limit passes") {
  for (const char* time : {"1150us", "1.15ms", "1150000ns", "0.00115s", "1150ticks", "1150µs"}) {
    CHECK(gate("--budget", time, two_runs()).status == passes);
  }
  const CommandResult over = gate("--budget", "1149us", two_runs());
  CHECK(over.status == is_over);
  CHECK(contains(over.out, "CONV"));
  CHECK(contains(over.err, "the mean run took 1.15 ms, which is 1 µs over the --budget"));
  for (const char* time : {"5", "ms", "-1ms", "5min", "1e3us"}) {
    CHECK(gate("--budget", time, two_runs()).status == ExitStatus::bad_usage);
  }
}

TEST_CASE("--deadline takes the sum of the slowest calls where runs are not known, and says so") {
  const CommandResult met = gate("--deadline", "1300us", two_runs());
  CHECK(met.status == passes);
  CHECK(contains(met.err, "upper bound"));
  const CommandResult over = gate("--deadline", "1299us", two_runs());
  CHECK(over.status == is_over);
  CHECK(contains(over.err, "upper bound: 1.3 ms"));
}

TEST_CASE("an op that is called several times in a run counts so often in the bound") {
  const Source profile = tflite_source(
      "per_op_profiles { times_called: 3 inference_microseconds { count: 30 sum: 300 min: 5 max: "
      "20 } }");
  CHECK(gate("--deadline", "60us", profile).status == passes);
  CHECK(gate("--deadline", "59us", profile).status == is_over);
}

TEST_CASE("--deadline judges the slowest run itself where the file has it") {
  const auto has_slowest = [](const Source& source, const char* time, const char* just_below) {
    const CommandResult met = gate("--deadline", time, source);
    return met.status == passes && !contains(met.err, "upper bound") &&
           gate("--deadline", just_below, source).status == is_over;
  };
  const std::string header = "\"Event\",\"Tag\",\"Ticks\"\n";
  CHECK(has_slowest({header + "0,CONV_2D,1000\n1,ADD,100\n" + header + "0,CONV_2D,900\n1,ADD,300\n",
                     {}},
                    "1200ticks",
                    "1199ticks"));
  CHECK(has_slowest({documented_dump_with_ticks, {}}, "960ticks", "959ticks"));
  CHECK(has_slowest({documented_dump_with_ticks, {"--ticks"}}, "2us", "1999ns"));
  // The console says max=624 of the whole runs, and its Timings line max=554 of their ops.
  const std::string console = sample("benchmark_model/while.table.txt").bytes;
  CHECK(has_slowest({console, {}}, "624us", "623us"));
  CHECK(has_slowest({console.substr(console.find("INFO: Profiling Info")), {}}, "554us", "553us"));
  CHECK(has_slowest(sample("benchmark_model/while.result.pb"), "624us", "623us"));
  const auto node = [](const char* id, const char* first, const char* second) {
    const std::string time = " value { cpu_execs { value { times { int64_values: [1, ";
    return std::string("nodes { key: ") + id + " value { execs { key: 0" + time + first +
           "] } } } } } execs { key: 1" + time + second + "] } } } } } } }";
  };
  CHECK(has_slowest(text_source("ProfileProto", node("1", "10", "2") + node("2", "3", "9")),
                    "13us",
                    "12us"));
}

TEST_CASE("--budget counts the time between ops where the device measured it") {
  CHECK(gate("--budget", "720ticks", {documented_dump_with_ticks, {}}).status == passes);
  CHECK(contains(gate("--budget", "700ticks", {documented_dump_with_ticks, {}}).err,
                 "mean whole run"));
}

TEST_CASE("benchmark_model's console is judged as its result file is") {
  for (const char* form : {".table.txt", ".proto_console.txt", ".result.pb"}) {
    INFO(form);
    const Source source = sample(std::string("benchmark_model/while") + form);
    CHECK(gate("--budget", "552.75us", source).status == passes);
    CHECK(gate("--budget", "552.7us", source).status == is_over);
    CHECK(gate("--deadline", "624us", source).status == passes);
    CHECK(gate("--deadline", "623us", source).status == is_over);
  }
  const std::vector<Source> mixed{sample("benchmark_model/while.proto.pb"),
                                  sample("benchmark_model/while.table.txt")};
  CHECK(report({"top", "--budget", "500us"}, mixed).status == is_over);
}

TEST_CASE("a miss is told in the limit's unit, with digits enough to see it") {
  CHECK(contains(gate("--budget", "1149.999us", two_runs()).err,
                 "1.15 ms, which is 1 ns over the --budget of 1.149999 ms"));
  CHECK(
      contains(gate("--budget", "1149ticks", two_runs()).err, "1,150 ticks, which is 1 tick over"));
}

TEST_CASE("the slowest run is never taken to be quicker than the mean") {
  const Source result = text_source("BenchmarkResult", "latency_metrics { avg_ms: 0.5 max_ms: 0 }");
  CHECK(gate("--deadline", "1us", result).status == cannot_judge);
  const Source rounded = tflite_source(
      "per_op_profiles { times_called: 1 inference_microseconds { count: 4 sum: 237 min: 59 max: "
      "59 } }");
  CHECK(gate("--deadline", "59us", rounded).status == is_over);
}

Source loop_with_body(long add_us) {
  return text_source("ModelProfilingData",
                     "subgraph_profiles { subgraph_index: 0 " + tflite_op("a", "ADD", 1) +
                         tflite_op("w", "WHILE", 90) +
                         "} subgraph_profiles { subgraph_index: 1 subgraph_name: 'body' " +
                         tflite_op("b", "ADD", add_us) + "}");
}

TEST_CASE("with --filter no gate overlooks the matching ops inside a WHILE") {
  Source loop = loop_with_body(20);
  loop.flags = {"--filter", "ADD"};
  CHECK(contains(output_of({"top"}, loop), "and 20 µs in the breakdowns below"));
  CHECK(gate("--budget", "21us", loop).status == passes);
  CHECK(gate("--budget", "20us", loop).status == is_over);
  CHECK(gate("--deadline", "1s", loop).status == cannot_judge);
  const Words diff{"diff", "--fail-above", "5", "--filter", "ADD"};
  CHECK(report(diff, {loop_with_body(20), loop_with_body(21)}).status == passes);
  CHECK(report(diff, {loop_with_body(20), loop_with_body(60)}).status == is_over);
  loop.flags = {"--filter", "*"};
  CHECK(gate("--budget", "91us", loop).status == passes);
}

TEST_CASE("with --filter the gates judge the ops that match, and refuse if none does") {
  Source log = two_runs();
  log.flags = {"--filter", "ADD"};
  CHECK(gate("--budget", "200us", log).status == passes);
  CHECK(contains(gate("--deadline", "299us", log).err, "that match \"ADD\""));
  log.flags = {"--filter", "add"};
  CHECK(gate("--budget", "1s", log).status == cannot_judge);
}

TEST_CASE("another signature has the budget to itself") {
  const Source profile =
      text_source("ModelProfilingData",
                  "subgraph_profiles { subgraph_index: 0 " + tflite_op("a", "ADD", 10) +
                      "} subgraph_profiles { subgraph_index: 1 subgraph_name: 'decode' " +
                      tflite_op("b", "ADD", 50) + "}");
  CHECK(gate("--budget", "50us", profile).status == passes);
  CHECK(contains(gate("--budget", "49us", profile).err, "of the subgraph decode"));
}

TEST_CASE("neither gate passes what it cannot judge") {
  ScriptedRecorder<1> full;
  full.run_of("CONV", 5);
  full.op("ADD", 5000);
  const Source in_ticks{"\"Event\",\"Tag\",\"Ticks\"\n0,ADD,4800\n", {}};
  const Source not_a_number =
      text_source("ProfDAGProtos",
                  "stats { name: 'a' mean: nan stddev: 0 } stats { name: 'b' mean: 1 stddev: 0 }");
  for (const Source& source : {Source{full.frames(), {}},
                               in_ticks,
                               not_a_number,
                               tflite_source(""),
                               tflite_source(tflite_op("a", "ADD", 0)),
                               sample("tensorflow/tiny.oplog.pb"),
                               sample("tensorflow/tiny.advice.pb")}) {
    for (const char* flag : {"--budget", "--deadline"}) {
      const CommandResult printed = gate(flag, "100s", source);
      INFO(printed.err);
      CHECK(printed.status == cannot_judge);
      CHECK(printed.out.empty());
    }
  }
  const Source means_only = sample("caffe2/lenet.per_op.pb");
  CHECK(gate("--budget", "1s", means_only).status == passes);
  CHECK(gate("--deadline", "1s", means_only).status == cannot_judge);
  CHECK(gate("--budget", "1000000ticks", means_only).status == cannot_judge);
}

}  // namespace
}  // namespace profwire::test
