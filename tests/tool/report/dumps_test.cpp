// Tests of the reports on a recorder's dumps: exact ticks, whole runs and the arena.
#include <string>

#include <doctest/doctest.h>

#include "firmware/scripted_recorder.hpp"
#include "support/bytes.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

// Returns the dump of one run of one op, on a device that ticks at 480 MHz.
Source dump_of_run(std::uint32_t op_ticks, std::uint32_t other_ticks) {
  ScriptedRecorder recorder(480000000);
  recorder.whole_run_of("ADD", op_ticks, other_ticks);
  return {recorder.frames(), {}};
}

TEST_CASE("top shows a dump's ops to the tick, its whole runs and its arena") {
  const Source dump{documented_dump_with_ticks, {}};
  const auto top = top_json(dump);
  CHECK(equal(*top_json({dump_of_version_1_with_ticks, {}}), *top));
  CHECK(*top->total_us == 675.0 / 480);
  CHECK(*top->rows[0].stddev_us == 225.0 / 480);
  CHECK(*top->arena_bytes == 2048);
  CHECK(*top->whole_run->runs == 2);
  CHECK(*top->whole_run->mean_us == 1.5);
  CHECK(*top->whole_run->min_us == 1);
  CHECK(*top->whole_run->max_us == 2);
  CHECK(*top->whole_run->between_ops_us == 45.0 / 480);

  const CommandResult table = report({"top"}, {dump});
  CHECK(contains(table.out, "arena 2,048 B"));
  CHECK(contains(table.out, "mean 1.5 µs · least 1 µs · most 2 µs · 94 ns between ops (6.2%)"));
  CHECK(table.err.empty());
}

TEST_CASE("ops that round to the same microsecond are not unchanged") {
  CHECK(*diff_json(dump_of_run(450, 0), dump_of_run(900, 0))->change_percent == 100);
  CHECK(*diff_json(dump_of_run(250, 0), dump_of_run(500, 0))->change_percent == 100);
  CHECK(*top_json(dump_of_run(120, 0))->total_us == 0.25);
}

TEST_CASE("convert rounds a dump's ticks as the device does") {
  ScriptedRecorder recorder(168000000);
  recorder.set_arena_bytes(2048);
  for (std::uint32_t run = 1; run != 50; ++run) {
    recorder.begin_run();
    for (std::uint32_t op = 1; op != 15; ++op) recorder.op("ADD", op * run * run * 7919 % 100003);
    recorder.end_run();
  }
  // The frames hold a variance as a float, so the last bit of the two floats may differ.
  const auto without_floats = [](const std::string& bytes) {
    auto dump = decoded<tflite_profiling::BenchmarkProfilingData>(bytes);
    for (auto& op :
         dump->runtime_profile.ensure(dump.arena()).subgraph_profiles[0].per_op_profiles) {
      auto& stat = op.inference_microseconds.ensure(dump.arena());
      stat.variance = stat.stddev = 0.0F;
    }
    return dump;
  };
  const CommandResult converted = report({"convert", "--to", "binary"}, {{recorder.frames(), {}}});
  CHECK(*without_floats(converted.out) == *without_floats(recorder.streamed()));
  CHECK(converted.err.empty());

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

TEST_CASE("the host rounds ticks as a device that knew the rate") {
  ScriptedRecorder recorder(0);
  for (const std::uint32_t ticks : {1001U, 3001U}) recorder.run_of("ADD", ticks);
  const std::string by_host =
      output_of({"convert", "--to", "text"}, {recorder.frames(), {"--tick-hz", "8MHz"}});
  CHECK(contains(by_host, "sum: 500\n"));
  recorder.set_tick_hz(8000000);
  CHECK(by_host == output_of({"convert", "--to", "text"}, {recorder.frames(), {}}));
}

TEST_CASE("runs that do not hold their ops have no time between ops, and stop a gate") {
  const auto is_refused_for = [](const std::string& frames, const char* reason) {
    const CommandResult gate =
        report({"diff", "--fail-above", "5"}, {dump_of_run(4800, 4800), {frames, {}}});
    return !top_json({frames, {}})->whole_run->between_ops_us &&
           gate.status == ExitStatus::failed && contains(gate.err, reason);
  };
  ScriptedRecorder<2> recorder;
  recorder.run_of("ADD", 1);
  CHECK(is_refused_for(recorder.frames(), "the whole run's time is missing from it"));
  recorder.whole_run_of("ADD", 1, 5);
  CHECK(is_refused_for(recorder.frames(), "end_run() ended 1 of 2 runs"));

  recorder.reset();
  recorder.whole_run_of("ADD", 1, 5);
  recorder.op("MUL", 2);
  CHECK(is_refused_for(recorder.frames(), "events were recorded after end_run()"));
  recorder.whole_run_of("ADD", 1, 5);
  CHECK(is_refused_for(recorder.frames(), "events were recorded after end_run()"));
  CHECK(*top_json({recorder.frames(), {}})->whole_run->mean_us == 6);

  recorder.reset();
  recorder.begin_run();
  for (int op = 0; op != 3; ++op) recorder.op("ADD", 1);
  recorder.end_run();
  CHECK(is_refused_for(recorder.frames(), "the device dropped 1 event"));
}

TEST_CASE("beside whole microseconds a dump is rounded too, so that rounding is no change") {
  // From release 1.0's recorder: two ops of 700 ticks at 480 MHz, which it rounds to 1 µs each.
  const Source of_release_1_0{
      "@pw1 a51097cb 1/4 runs=1 dropped=0 hz=480000000*4e61f47e\n"
      "@pw1 a51097cb 2/4 GlQKUhAAGiYKAUESGAgBEAEYASUAAAAALQAAAAAwATgBQAFI*da79edf0\n"
      "@pw1 a51097cb 3/4 ASABKgNBOjAwABomCgFCEhgIARABGAElAAAAAC0AAAAAMAE4*80d2672c\n"
      "@pw1 a51097cb 4/4 AUABSAEgASoDQjoxMAE=*a03ec925\n",
      {}};
  ScriptedRecorder recorder(480000000);
  recorder.run_of("A", 700);
  recorder.op("B", 700);
  const Source exact{recorder.frames(), {}};
  const Source converted{output_of({"convert", "--to", "text"}, exact), {}};
  for (const Source& rounded : {of_release_1_0, converted}) {
    CHECK(*diff_json(rounded, exact)->change_us == 0);
    CHECK(*diff_json(exact, rounded)->change_us == 0);
    CHECK(contains(report({"diff"}, {rounded, exact}).err, "rounding it to whole microseconds"));
  }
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

  const CommandResult failed = report({"diff", "--fail-above", "49"}, {before, after});
  CHECK(failed.status == ExitStatus::over_threshold);
  CHECK(contains(failed.out, "Whole run: 2 µs → 3 µs: 1 µs slower (+50.0%)"));
  CHECK(contains(failed.err, "the whole run grew by 50%"));
  CHECK(report({"diff", "--fail-above", "50"}, {before, after}).status == ExitStatus::done);
  CHECK(contains(report({"diff"}, {before, {documented_dump, {}}}).err,
                 "only the old profile has the whole run's time"));
  CHECK(contains(report({"diff"}, {{documented_dump, {}}, after}).err,
                 "only the new profile has the whole run's time"));
}

TEST_CASE("diff shows an arena that changed") {
  ScriptedRecorder recorder;
  recorder.run_of("CONV_2D", 1);
  recorder.set_arena_bytes(3000);
  const Source before{documented_dump_with_ticks, {}};
  const Source after{recorder.frames(), {}};
  CHECK(contains(report({"diff"}, {before, after}).out, "Arena: 2,048 B → 3,000 B"));
  CHECK(*diff_json(before, after)->old_arena_bytes == 2048);
  CHECK(*diff_json(before, after)->new_arena_bytes == 3000);
}

}  // namespace
}  // namespace profwire::test
