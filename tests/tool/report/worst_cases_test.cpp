// Tests of a row's quickest, slowest and first call, its run order, tfprof's CPU and accelerator
// times, and --ticks.
#include <string>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

TEST_CASE("one slow call among a thousand shows in the row, its type and the table") {
  ScriptedRecorder recorder;
  for (std::uint32_t run = 0; run != 1000; ++run) {
    recorder.run_of("CONV", run == 0 ? 1500 : (run == 700 ? 20000 : 1000));
    recorder.op("CONV", 10);
  }
  const Source log{recorder.frames(), {}};
  const auto top = top_json(log);
  CHECK(*top->rows[0].min_us == 1000);
  CHECK(*top->rows[0].max_us == 20000);
  CHECK(*top->rows[0].first_us == 1500);
  CHECK(top->rows[0].run_order == 0.0);
  CHECK(top->rows[1].run_order == 1.0);
  CHECK(!top->rows[0].cpu_us);

  const auto by_type = top_json(log, {"--by", "type"});
  CHECK(*by_type->rows[0].min_us == 10);
  CHECK(*by_type->rows[0].max_us == 20000);
  CHECK(*by_type->rows[0].first_us == 1500);
  CHECK(contains(output_of({"top"}, log), "20.0 ms"));
}

TEST_CASE("a type's first call is that of the op that runs first, not the slowest") {
  const auto op = [](const char* order, const char* time) {
    return std::string("per_op_profiles { node_type: 'ADD' run_order: ") + order +
           " inference_microseconds { count: 1 sum: " + time + " first: " + time + " } }";
  };
  const auto top = top_json(tflite_source(op("7", "90") + op("2", "5")), {"--by", "type"});
  CHECK(*top->rows[0].first_us == 5);
  CHECK(*top->rows[0].run_order == 2);
}

TEST_CASE("calls that a file does not have are null, and so are those of their type") {
  const std::string known =
      "per_op_profiles { node_type: 'ADD' name: 'a' inference_microseconds "
      "{ count: 10 sum: 90 min: 8 max: 12 } }";
  const Source profile = tflite_source(known + tflite_op("b", "ADD", 5));
  CHECK(*top_json(profile)->rows[0].max_us == 12);
  CHECK(!top_json(profile)->rows[1].max_us);
  CHECK(!top_json(profile, {"--by", "type"})->rows[0].max_us);
  // A maximum below the mean cannot be true, and is left out.
  CHECK(!top_json(
             tflite_source(
                 "per_op_profiles { inference_microseconds { count: 10 sum: 90 min: 0 max: 0 } }"))
             ->rows[0]
             .max_us);
  // A tag's figure is the sum over a run, so it says nothing about single calls.
  CHECK(!top_json(sample("device-logs/keyword.tag.log"))->rows[0].max_ticks);
}

TEST_CASE("tfprof's rows have their CPU and accelerator parts, down to what was filtered out") {
  const Source view = text_source("GraphNodeProto", R"(
    name: '_TFProfRoot' total_exec_micros: 4392 total_cpu_exec_micros: 4096 total_accelerator_exec_micros: 296
    children { name: 'conv' exec_micros: 4292 cpu_exec_micros: 4066 accelerator_exec_micros: 226 })");
  const auto top = top_json(view);
  CHECK(*top->rows[0].cpu_us == 4066);
  CHECK(*top->rows[0].accelerator_us == 226);
  CHECK(*top->rows[1].cpu_us == 30);
  CHECK(*top->rows[1].accelerator_us == 70);
  CHECK(contains(output_of({"top"}, view), "4.07 ms   226 µs"));
  CHECK(!top_json(text_source("GraphNodeProto", "name: 'old' exec_micros: 5"))->rows[0].cpu_us);
}

TEST_CASE("a ProfileProto's calls and their order come from its start times") {
  const auto top = top_json(text_source("ProfileProto", R"(
    nodes { key: 1 value { name: 'loop' execs { key: 0 value { run_count: 2 cpu_execs { key: 'cpu' value {
      times { int64_values: [300, 70] } times { int64_values: [200, 30] } } } } } } }
    nodes { key: 2 value { name: 'gpu' execs { key: 0 value { run_count: 1
      cpu_execs { key: 'gpu' value { times { int64_values: [100, 4] } } }
      accelerator_execs { key: 'stream' value { times { int64_values: [102, 5] } times { int64_values: [108, 6] } } } } } } })"));
  CHECK(*top->rows[0].min_us == 30);
  CHECK(*top->rows[0].max_us == 70);
  CHECK(*top->rows[0].first_us == 30);
  CHECK(*top->rows[0].run_order == 1);
  CHECK(*top->rows[1].max_us == 15);
  CHECK(*top->rows[1].cpu_us == 4);
  CHECK(*top->rows[1].accelerator_us == 11);
}

TEST_CASE("--ticks shows a dump in ticks though it has its rate") {
  const auto top = top_json({documented_dump_with_ticks, {}}, {"--ticks"});
  CHECK(*top->total_ticks == 675);
  CHECK(*top->rows[0].max_ticks == 900);
  CHECK(*top->whole_run->max_ticks == 960);
  CHECK(!contains(output_of({"top", "--ticks"}, {documented_dump_with_ticks, {}}), "unknown"));
  const Source table{"\"Event\",\"Tag\",\"Ticks\"\n0,ADD,4800\n", {"--tick-hz", "48MHz"}};
  CHECK(*top_json(table, {"--ticks"})->total_ticks == 4800);
}

TEST_CASE("--ticks does not make ticks out of microseconds") {
  const Source rounded = sample("device-logs/keyword.pw.log");
  CHECK(contains(report({"top", "--ticks"}, {rounded}).err, "has only microseconds"));
  const Source binary = sample("tflite/while_rnn_builtin.pb");
  CHECK(report({"diff", "--ticks"}, {binary, binary}).status == ExitStatus::failed);
}

}  // namespace
}  // namespace profwire::test
