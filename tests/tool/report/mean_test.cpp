// Tests of the mean of several files, and of --dump all.
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

std::string dump_of(std::uint32_t runs, std::uint32_t ticks, std::uint32_t tick_hz = 1000000) {
  ScriptedRecorder recorder(tick_hz);
  for (std::uint32_t run = 0; run != runs; ++run) recorder.whole_run_of("ADD", ticks, 10);
  return recorder.frames();
}

// Checks the mean of one run of 100 µs and three runs of 300 µs.
void check_mean(const TopJson& top) {
  CHECK(*top.total_us == 250);
  CHECK(*top.runs == 4);
  CHECK(*top.rows[0].min_us == 100);
  CHECK(*top.rows[0].max_us == 300);
  CHECK(*top.totals->count == 2);
  CHECK(*top.totals->min_us == 100);
  CHECK(*top.totals->max_us == 300);
  CHECK(*top.totals->stddev_us == doctest::Approx(std::sqrt(7500)));
  CHECK(*top.whole_run->mean_us == 260);
  CHECK(*top.whole_run->max_us == 310);
}

TEST_CASE("files and dumps give their mean by runs, and the spread between them") {
  check_mean(*mean_json({{dump_of(1, 100), {}}, {dump_of(3, 300), {}}}));
  const Source log{dump_of(1, 100) + "boot\n" + dump_of(3, 300), {"--dump", "all"}};
  check_mean(*top_json(log));
  CHECK(contains(output_of({"top"}, log), "Between 2 dumps: least 100 µs · most 300 µs"));
  CHECK(output_of({"export", "--to", "folded"}, log) == "ADD;ADD:0 250000\n");
  CHECK(*diff_json(log, log)->new_total_us == 250);
  CHECK(report({"convert", "--to", "text"}, {log}).status == ExitStatus::bad_usage);
}

TEST_CASE("boards with different rates are averaged in time, or with --ticks in ticks") {
  const std::vector<Source> boards{{dump_of(1, 4800, 48000000), {}},
                                   {dump_of(1, 2400, 8000000), {}}};
  CHECK(*mean_json(boards)->total_us == 200);
  CHECK(*mean_json(boards, {"--ticks"})->total_ticks == 3600);
  CHECK(report({"top", "--budget", "4809ticks"}, boards).status == ExitStatus::over_threshold);
}

TEST_CASE("a recorder that was not reset has its runs counted once") {
  ScriptedRecorder recorder;
  std::string log;
  for (const std::uint32_t ticks : {100U, 200U, 600U}) {
    recorder.run_of("ADD", ticks);
    log += recorder.frames();
  }
  recorder.reset();
  recorder.run_of("ADD", 700);
  const Source source{log + recorder.frames(), {"--dump", "all"}};
  CHECK(*top_json(source)->total_us == 400);
  CHECK(*top_json(source)->runs == 4);
  CHECK(contains(report({"top"}, {source}).err,
                 "leaves out 2 dumps whose runs seem to be in a later one"));
}

TEST_CASE("a dump is left out only if a later one can hold it, however often it was printed") {
  const auto runs_in = [](const std::string& log) {
    return *top_json({log, {"--dump", "all"}})->runs;
  };
  const auto dump = [](const std::vector<std::uint32_t>& calls, std::uint32_t between_ops = 0) {
    ScriptedRecorder recorder;
    for (const std::uint32_t ticks : calls) recorder.whole_run_of("ADD", ticks, between_ops);
    return recorder.frames();
  };
  CHECK(runs_in(dump({100}) + dump({100}) + dump({100, 300})) == 2);
  // The later one lacks the earlier one's slow whole run, or has too little time for its slow
  // calls.
  CHECK(runs_in(dump({100}, 5000) + dump({100, 100})) == 3);
  CHECK(runs_in(dump({100, 300, 300}) + dump({100, 300, 100, 100, 100, 100})) == 9);
}

TEST_CASE("a mean hides no broken member from a gate") {
  const auto judged = [](const char* budget, const Source& whole, const Source& broken) {
    return report({"top", "--budget", budget}, {whole, broken}).status;
  };
  CHECK(judged("2ms",
               tflite_source(tflite_op("a", "ADD", 1600)),
               tflite_source(tflite_op("a", "ADD", 0))) == ExitStatus::failed);
  const std::string start = "\"Event\",\"Tag\",\"Ticks\"\n0,ADD,100\n";
  CHECK(judged("2000ticks", {start + "1,CONV_2D,1500\n", {}}, {start, {}}) == ExitStatus::failed);
}

TEST_CASE("another signature is the mean of its own runs") {
  const auto with = [](int runs, int time_us) {
    return text_source("ModelProfilingData",
                       "subgraph_profiles { subgraph_index: 0 " + tflite_op("a", "ADD", 10) +
                           "} subgraph_profiles { subgraph_index: 1 per_op_profiles { "
                           "times_called: 1 inference_microseconds { count: " +
                           std::to_string(runs) + " sum: " + std::to_string(runs * time_us) +
                           " } } }");
  };
  CHECK(*mean_json({with(1, 100), with(3, 2000)})->breakdowns[0].total_us == 1525);
  CHECK(*mean_json({with(1, 100), tflite_source(tflite_op("a", "ADD", 10))})
             ->breakdowns[0]
             .total_us == 100);
}

TEST_CASE("a file that gives no deviation does not lower that of the others") {
  const Source with = tflite_source(tflite_op("a", "ADD", 100, 30));
  const Source without = tflite_source(
      "per_op_profiles { name: 'a' node_type: 'ADD' times_called: 1 inference_microseconds { "
      "count: 10 sum: 1000 } }");
  CHECK(*mean_json({with, without})->rows[0].stddev_us == doctest::Approx(30));
}

TEST_CASE("--dump all leaves out a damaged dump aloud, and then no gate passes") {
  const auto judged = [](const std::string& log) {
    return report({"top", "--dump", "all", "--budget", "1s"}, {{log, {}}});
  };
  const std::string whole = dump_of(1, 100);
  std::string damaged = dump_of(1, 900);
  damaged[damaged.size() / 2] ^= 1;
  CHECK(*top_json({whole + damaged + whole, {"--dump", "all"}})->total_us == 100);
  CHECK(judged(whole + damaged + whole).status == ExitStatus::failed);
  CHECK(judged(damaged).status == ExitStatus::failed);
  // The capture began within the first dump.
  const std::string tail = whole.substr(whole.find('\n') + 1);
  CHECK(judged(tail + dump_of(1, 200)).status == ExitStatus::done);
  CHECK(judged(whole.substr(20) + dump_of(1, 200)).status == ExitStatus::done);
  CHECK(judged("Booting\n" + tail + dump_of(1, 200)).status == ExitStatus::failed);
  CHECK(judged(dump_of(1, 200) + tail).status == ExitStatus::failed);
}

TEST_CASE("--dump all takes benchmark_model's reports and TFLite Micro's tables too") {
  for (const char* form : {".table.txt", ".proto_console.txt"}) {
    const std::string first = sample(std::string("benchmark_model/while") + form).bytes;
    const auto top = top_json({std::string(first).append(first).append(first), {"--dump", "all"}});
    CHECK(*top->totals->count == 3);
    CHECK(*top->runs == 60);
    CHECK(*top->total_us == doctest::Approx(487.05));  // as its Timings line says
  }
  const std::string header = "\"Event\",\"Tag\",\"Ticks\"\n";
  const auto top = top_json({header + "0,ADD,100\n" + header + "0,ADD,300\n", {"--dump", "all"}});
  CHECK(*top->total_ticks == 200);
  CHECK(*top->totals->stddev_ticks == 100);
}

TEST_CASE("a deadline holds for the slowest run of any file") {
  const std::vector<Source> files{{dump_of(1, 900), {}}, {dump_of(9, 100), {}}};
  CHECK(report({"top", "--deadline", "910us"}, files).status == ExitStatus::done);
  CHECK(report({"top", "--deadline", "909us"}, files).status == ExitStatus::over_threshold);
  const Source log{dump_of(1, 100) + dump_of(1, 900) + dump_of(1, 200), {"--dump", "all"}};
  CHECK(contains(report({"top", "--deadline", "909us"}, {log}).err,
                 "dump 2: the slowest whole run took 910 µs"));
}

TEST_CASE("what does not measure alike has no mean") {
  const std::pair<const char*, const char*> pairs[] = {
      {"tflite/while_rnn_builtin.pb", "caffe2/lenet.per_op.pb"},
      {"tensorflow/nonascii.scope.pb", "tensorflow/tiny.code.pb"},
      {"tensorflow/nonascii.scope.pb", "tensorflow/tiny.advice.pb"},
      {"benchmark_model/while.table.txt", "device-logs/keyword.pw.log"},
      {"device-logs/keyword.csv.log", "device-logs/keyword.pw.log"},
      {"device-logs/keyword.csv.log", "device-logs/keyword.tag.log"},
      {"benchmark_model/while.proto.pb", "benchmark_model/while.result.pb"},
  };
  for (const auto& pair : pairs) {
    const CommandResult printed = report({"top"}, {sample(pair.first), sample(pair.second)});
    INFO(pair.second);
    CHECK(printed.status == ExitStatus::failed);
    CHECK(printed.out.empty());
  }
}

TEST_CASE("different models have no mean, and a file with no runs stops a gate") {
  const Source add = tflite_source(tflite_op("a", "ADD", 10));
  const Source mul = tflite_source(tflite_op("m", "MUL", 30));
  CHECK(!contains(report({"top"}, {add, add, add}).err, "warning"));
  CHECK(*mean_json({add, mul})->total_us == 30);
  const auto named = [](const std::string& name) {
    return text_source("ProfDAGProtos",
                       "net_name: '" + name + "' stats { name: 'a' mean: 1 stddev: 0 }");
  };
  CHECK(contains(report({"top"}, {named("x"), named("y")}).out, "· x ·"));
  CHECK(!mean_json({named("x"), named("y")})->totals);
  CHECK(report({"top", "--budget", "1s"}, {add, tflite_source("")}).status == ExitStatus::failed);
}

}  // namespace
}  // namespace profwire::test
