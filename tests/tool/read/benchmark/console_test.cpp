// Tests reading a console of benchmark_model that has whole runs and no ops.
// ../../report/benchmark_result_test.cpp compares it with the BenchmarkResult of the same runs.
#include <cstddef>
#include <string>

#include <doctest/doctest.h>

#include "tool/read/benchmark/printed.hpp"

namespace profwire::test {
namespace {

std::string without_ops(const std::string& name) {
  return before(printed(name + ".table.txt"), "Profiling Info");
}

TEST_CASE("a console with no ops gives its whole runs, and says how to get the ops") {
  const ReadLog read(without_ops("while"));
  CHECK(total_of(read) == 552.75);
  CHECK(read.profile().runs == 20);
  CHECK(read.notes_that("with --enable_op_profiling=true"));
  CHECK(!read.is_broken());
  for (const std::string& capture : captures_of(replaced(without_ops("while"), "\n", "\r\n"))) {
    CHECK(ReadLog(capture).outcome() == read.outcome());
  }

  const ReadLog litert2(pasted("litert2-no-profiler.txt"));
  CHECK(total_of(litert2) == 6000);
  CHECK(litert2.notes_that("with --use_profiler"));

  const std::string console = printed("while.table.txt");
  CHECK(ReadLog(before(console, "Operator-wise")).notes_that("times only whole runs"));
}

TEST_CASE("the warm-up, or a number that is cut off, does not pass for the measured runs") {
  const std::string console = without_ops("while");
  for (std::size_t at = 0; at != console.size(); ++at) {
    const ReadLog read(console.substr(0, at));
    CHECK((!read.ok() || total_of(read) == 552.75));
    const ReadLog tail(console.substr(at));
    CHECK((!tail.ok() || total_of(tail) == 552.75));
  }
  for (std::size_t line = 0; line != lines_with_ends(console).size(); ++line) {
    CHECK(total_of(ReadLog(with_line(console, line, ""))) == 552.75);
  }
}

TEST_CASE("a paste that starts at the measured runs keeps them beside its ops") {
  const ReadLog read(from(printed("while.table.txt"), "count=20"));
  REQUIRE(read.ok());
  CHECK(read.profile().whole_run.value_or(tool::WholeRun()).max == 624);
}

TEST_CASE("a console that has lost its whole runs is not judged on its ops alone") {
  const std::string console = printed("while.table.txt");
  const std::string start = before(console, "count=20");
  const ReadLog with_results(start + from(console, "Inference timings"));
  CHECK(with_results.profile().whole_run.value_or(tool::WholeRun()).mean == 552.75);
  CHECK(!with_results.is_broken());

  const std::string report = from(console, "Profiling Info");
  CHECK(ReadLog(start + report).warns_that("lost the times of its whole runs"));
  CHECK(ReadLog(start + report).is_broken());
  CHECK(!ReadLog(report).is_broken());
}

TEST_CASE("a form that is passed over is named, and stops a gate if it is of other runs") {
  tool::InputOptions report;
  report.purpose = tool::Purpose::report;
  tool::InputOptions narrowed = report;
  narrowed.dump = 1;
  const std::string frames = read_bytes(data_path("models/mixed.recorder.log"));
  const std::string header = "\"Event\",\"Tag\",\"Ticks\"\n";
  for (const std::string& other : {printed("fast.table.txt"),
                                   printed("fast.proto_console.txt"),
                                   without_ops("fast"),
                                   header + "0,SVDF,7\n"}) {
    const ReadLog read(frames + other, report);
    CHECK(read.outcome() == ReadLog(frames).outcome());
    CHECK(read.warns_that("passed over"));
    CHECK(read.is_broken());
    CHECK(!ReadLog(frames + other, narrowed).is_broken());
  }
  const ReadLog same_runs(frames + read_bytes(data_path("models/mixed.LogCsv.log")), report);
  CHECK(same_runs.warns_that("TFLite Micro's profiler, which is passed over"));
  CHECK(!same_runs.is_broken());
  CHECK(ReadLog(printed("fast.table.txt") + header + "0,SVDF,7\n", report).is_broken());
}

TEST_CASE("of several consoles with no ops the last is read, and --dump picks another") {
  const std::string log = without_ops("while") + without_ops("fast");
  for (const std::string& text : {log, replaced(log, "STARTING!", "")}) {
    CHECK(total_of(ReadLog(text)) == 63.4);
    CHECK(ReadLog(text).notes_that("holds 2 dumps"));
    CHECK(total_of(ReadLog(text, with_dump(1))) == 552.75);
  }
  CHECK(ReadLog(log + "INFO: STARTING!\n").is_broken());
  CHECK(ReadLog(log + "ERROR: Benchmarking failed.\n").is_broken());
}

TEST_CASE("a benchmark with no ops is not left out unseen from a log of benchmarks with ops") {
  const std::string plain = without_ops("while");
  const std::string crashed = "INFO: STARTING!\nSegmentation fault\n";
  for (const char* name : {"fast.table.txt", "fast.proto_console.txt"}) {
    const std::string ops = printed(name);
    const std::string after = ops + plain;
    for (const std::string& log : {plain + ops, after, after + ops}) {
      const ReadLog all(log, with_dump(tool::every_dump));
      CHECK(all.is_broken());
      CHECK(all.warns_that("is left out, as it has no ops"));
      CHECK(!ReadLog(log, with_dump(1)).is_broken());
    }
    CHECK(ReadLog(plain + ops).warns_that("is left out"));
    CHECK(ReadLog(plain + ops).is_broken());
    CHECK(!ReadLog(without_ops("fast") + ops).is_broken());  // the same model comes again
    CHECK(!ReadLog(ops + ops, with_dump(tool::every_dump)).is_broken());
  }
  CHECK(ReadLog(plain + crashed + plain, with_dump(tool::every_dump)).warns_that("report is lost"));
}

TEST_CASE("the results of an old version give their mean as `no stats`") {
  CHECK(total_of(ReadLog("Average inference timings in us: Warmup: 9, Init: 3, no stats: 7.5\n")) ==
        7.5);
}

TEST_CASE("a device's log with a line like benchmark_model's is not taken for its console") {
  const std::string lines =
      "count=20 first=579 curr=559 min=476 max=624 avg=552.75 std=46\n"
      "Inference (avg): 12 ms (20 runs)\n";
  CHECK(ReadLog(lines + lines).fails_with("holds no profile"));
  CHECK(ReadLog(without_ops("while") + "\"Event\",\"Tag\",\"Ticks\"\n0,ADD,7\n").outcome() ==
        "1 runs: ADD:0=7/1");
}

}  // namespace
}  // namespace profwire::test
