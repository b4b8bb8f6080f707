// Reports of what the recorder prints: exact ticks, whole runs and the arena.
#include <string>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

// One run at 480 MHz.
Source dump_of_run(std::uint32_t op_ticks, std::uint32_t other_ticks) {
  ScriptedRecorder recorder(480000000);
  recorder.whole_run_of("ADD", op_ticks, other_ticks);
  return {recorder.frames(), {}};
}

TEST_CASE("top shows a dump's ops to the tick, its whole runs and its arena") {
  const Source dump{documented_dump_with_ticks, {}};
  const auto top = top_json(dump);
  CHECK(*top->total_us == 675.0 / 480);
  CHECK(*top->rows[0].stddev_us == 225.0 / 480);
  CHECK(*top->arena_bytes == 2048);
  CHECK(*top->whole_run->runs == 2);
  CHECK(*top->whole_run->mean_us == 1.5);
  CHECK(*top->whole_run->min_us == 1);
  CHECK(*top->whole_run->max_us == 2);
  CHECK(*top->whole_run->between_ops_us == 45.0 / 480);

  const Printed table = report({"top"}, {dump});
  CHECK(contains(table.out, "arena 2,048 B"));
  CHECK(contains(table.out, "mean 1.5 µs · least 1 µs · most 2 µs · 94 ns between ops (6.2%)"));
  CHECK(table.err.empty());
}

TEST_CASE("ops that round to the same microsecond are not unchanged") {
  CHECK(*diff_json(dump_of_run(450, 0), dump_of_run(900, 0))->change_percent == 100);
  CHECK(*diff_json(dump_of_run(250, 0), dump_of_run(500, 0))->change_percent == 100);
  CHECK(*top_json(dump_of_run(120, 0))->total_us == 0.25);
}

TEST_CASE("convert gives a dump's microseconds as the device rounded them, and nothing else") {
  // A variance that a float does not hold exactly, so that rounding twice would show.
  ScriptedRecorder recorder(168000000);
  recorder.set_arena_bytes(2048);
  for (std::uint32_t run = 1; run != 50; ++run) {
    recorder.begin_run();
    for (std::uint32_t op = 1; op != 15; ++op) recorder.op("ADD", op * run * run * 7919 % 100003);
    recorder.end_run();
  }
  std::string bare;
  REQUIRE(stream_profile(recorder, append_to(bare)).ok());
  const Printed converted = report({"convert", "--to", "binary"}, {{recorder.frames(), {}}});
  CHECK(converted.out == bare);
  CHECK(contains(converted.err, "its whole runs' time, its arena size (2048 bytes)"));

  // 2.8125 µs become 3.
  CHECK(contains(report({"convert", "--to", "text"}, {{documented_dump_with_ticks, {}}}).err,
                 "makes its total 6.7% higher"));
}

TEST_CASE("a whole run may pass 2^32 ticks and the counter's period, and needs no rate") {
  ScriptedRecorder<400> recorder(0, 24);
  recorder.begin_run();
  for (int op = 0; op != 400; ++op) {
    recorder.op("CONV", 15000000);
    scripted_ticks += 1000;
  }
  recorder.end_run();
  const auto top = top_json({recorder.frames(), {}});
  CHECK(*top->whole_run->max_ticks == 6000400000);
  CHECK(*top->whole_run->between_ops_ticks == 400000);
  CHECK(*top_json({recorder.frames(), {"--tick-hz", "2MHz"}})->whole_run->mean_us == 3000200000);
}

TEST_CASE("the time between ops is left out unless the runs and the ops go together") {
  ScriptedRecorder recorder;
  recorder.whole_run_of("ADD", 10, 5);
  recorder.run_of("ADD", 1);
  const Source unended{recorder.frames(), {}};
  CHECK(*top_json(unended)->whole_run->mean_us == 15);
  CHECK(!top_json(unended)->whole_run->between_ops_us);
  CHECK(contains(report({"top"}, {unended}).err, "end_run() ended 1 of 2 runs"));

  recorder.end_run();
  recorder.op("MUL", 100);
  const Source ended_early{recorder.frames(), {}};
  CHECK(!top_json(ended_early)->whole_run->between_ops_us);
  CHECK(contains(report({"top"}, {ended_early}).err, "the ops take longer than the whole run"));
}

TEST_CASE("a dump's own arena counts before one that the log mentions") {
  const std::string line = "arena_used_bytes: 99\n";
  CHECK(*top_json({documented_dump_with_ticks + line, {}})->arena_bytes == 2048);
  CHECK(*top_json({documented_dump + line, {}})->arena_bytes == 99);
}

TEST_CASE("diff compares the whole runs, and the gate judges them") {
  const Source before = dump_of_run(900, 60);
  const Source after = dump_of_run(900, 540);
  const auto diff = diff_json(before, after);
  CHECK(*diff->status == "unchanged");
  CHECK(*diff->whole_run->old_mean_us == 2);
  CHECK(*diff->whole_run->new_mean_us == 3);

  const Printed failed = report({"diff", "--fail-above", "49"}, {before, after});
  CHECK(failed.status == ExitStatus::over_threshold);
  CHECK(contains(failed.out, "Whole run: 2 µs → 3 µs: 1 µs slower (+50.0%)"));
  CHECK(contains(failed.err, "the whole run grew by 50%"));
  CHECK(report({"diff", "--fail-above", "50"}, {before, after}).status == ExitStatus::done);
  CHECK(contains(report({"diff"}, {before, {documented_dump, {}}}).err,
                 "only the old profile has the whole run's time"));
}

}  // namespace
}  // namespace profwire::test
