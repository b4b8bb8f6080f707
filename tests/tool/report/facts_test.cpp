// Tests of the facts that a dump adds to TFLite's message, in binary and through convert.
#include <string>

#include <doctest/doctest.h>

#include <profwire/hosted/encode_to.hpp>

#include "firmware/scripted_recorder.hpp"
#include "support/bytes.hpp"
#include "tool/report/reports.hpp"

namespace profwire::test {
namespace {

Source as_binary(const Source& source) {
  return {output_of({"convert", "--to", "binary"}, source), {}};
}

ExitStatus budget_status(const char* time, const Source& source) {
  return report({"top", "--budget", time}, {source}).status;
}

TEST_CASE("convert keeps what a dump of version 1 tells") {
  CHECK(budget_status("1s", as_binary(sample("inputs/gates/overflow.log"))) == ExitStatus::failed);
  const auto alternating = top_json(as_binary(sample("inputs/gates/alt.log")));
  CHECK(*alternating->total_us == 2000);
  CHECK(*alternating->runs == 10);
  CHECK(budget_status("9ms", as_binary(sample("inputs/gates/gap-new.log"))) ==
        ExitStatus::over_threshold);
  CHECK(*top_json(as_binary({dump_of_version_1_with_ticks, {}}))->total_us == 675.0 / 480);
}

TEST_CASE("convert keeps a log's doubts, and the whole runs and slowest run of a printed table") {
  for (const char* name : {"inputs/gates/op-fails-after-dump.log",
                           "inputs/gates/crash-mid-dump.log",
                           "benchmark_model/while_dropped.proto_console.txt"}) {
    CHECK(budget_status("1s", as_binary(sample(name))) == ExitStatus::failed);
  }
  for (const char* name : {"inputs/gates/gpu-old.txt", "inputs/gates/litert20-console.txt"}) {
    CHECK(budget_status("6ms", as_binary(sample(name))) == ExitStatus::done);
    CHECK(budget_status("5.9ms", as_binary(sample(name))) == ExitStatus::over_threshold);
  }
  const std::string header = "Event,Tag,Ticks\n";
  const Source tables =
      as_binary({header + "0,CONV_2D,1000\n1,ADD,101\n" + header + "0,CONV_2D,900\n1,ADD,301\n",
                 {"--tick-hz", "48MHz"}});
  CHECK(report({"top", "--deadline", "1201ticks"}, {tables}).status == ExitStatus::done);
  CHECK(report({"top", "--deadline", "1200ticks"}, {tables}).status == ExitStatus::over_threshold);
}

TEST_CASE("text and JSON are refused where they would read back as something else") {
  ScriptedRecorder no_rate(0);
  no_rate.run_of("ADD", 100);
  ScriptedRecorder no_ops;
  no_ops.begin_run();
  scripted_ticks += 100;
  no_ops.end_run();
  ScriptedRecorder long_gap;  // a gate on its ops alone would miss 30% of the run
  long_gap.whole_run_of("ADD", 700, 300);
  for (const Source& log : {sample("inputs/gates/overflow.log"),
                            Source{long_gap.frames(), {}},
                            sample("inputs/gates/alt.log"),
                            sample("inputs/gates/gap-new.log"),
                            Source{no_rate.frames(), {}},
                            Source{no_ops.frames(), {}}}) {
    for (const Source& source : {log, as_binary(log)}) {
      for (const char* form : {"text", "json"}) {
        const CommandResult printed = report({"convert", "--to", form}, {source});
        CHECK(printed.status == ExitStatus::failed);
        CHECK(printed.out.empty());
        CHECK(!output_of({"convert", "--to", form, "--allow-partial"}, source).empty());
      }
    }
  }
  const Source whole = as_binary(sample("inputs/gates/kws.log"));
  CHECK(*top_json({output_of({"convert", "--to", "text"}, whole), {}})->total_us == 500);
}

TEST_CASE("a binary with no rate holds ticks, and takes --tick-hz") {
  ScriptedRecorder recorder(0);
  recorder.run_of("ADD", 4800);
  const Source binary{recorder.streamed(), {}};
  CHECK(*top_json(binary)->total_ticks == 4800);
  CHECK(budget_status("1s", binary) == ExitStatus::failed);
  CHECK(*top_json(binary, {"--tick-hz", "48MHz"})->total_us == 100);
  CHECK(
      contains(output_of({"convert", "--to", "text", "--tick-hz", "48MHz"}, binary), "sum: 100\n"));
}

TEST_CASE("a binary whose ops were edited keeps its microseconds, and passes no gate") {
  ScriptedRecorder recorder(48000000);
  recorder.run_of("ADD", 4801);
  auto dump = decoded<tflite_profiling::BenchmarkProfilingData>(recorder.streamed());
  auto& run = dump->runtime_profile.ensure(dump.arena());
  run.subgraph_profiles[0].per_op_profiles[0].inference_microseconds.ensure(dump.arena()).sum = 99;
  Source edited;
  REQUIRE(encode_to(*dump, edited.bytes).ok());
  CHECK(*top_json(edited)->total_us == 99);
  CHECK(budget_status("1s", edited) == ExitStatus::failed);
}

// At 48 MHz, four runs of a CONV_2D of 100 to 400 µs, a WHILE of 30 µs with two ADDs of 10 µs in
// it, and 20 µs between ops. payload.pb is the frames' base64, decoded.
TEST_CASE("what release 1.1 wrote opens whole") {
  for (const std::string name : {"frames.log", "streamed.pb", "payload.pb"}) {
    INFO(name);
    const Source source = sample("release-1.1/" + name);
    const auto top = top_json(source);
    CHECK(top->name == "kws");
    CHECK(*top->runs == 4);
    CHECK(*top->total_us == 280);
    CHECK(*top->rows[0].max_us == 400);
    CHECK(*top->breakdowns[0].total_us == 20);
    CHECK(budget_status("300us", source) == ExitStatus::done);
  }
  const Source frames = sample("release-1.1/frames.log");
  CHECK(*top_json(frames)->whole_run->mean_us == 300);
  CHECK(*top_json(frames)->arena_bytes == 2048);
  const Words to_text{"convert", "--to", "text"};
  CHECK(output_of(to_text, frames) == output_of(to_text, sample("release-1.1/streamed.pb")));
}

TEST_CASE("events before the first run are shown as initialization") {
  ScriptedRecorder recorder;
  recorder.op("AllocateTensors", 200);
  for (int run = 0; run != 3; ++run) recorder.whole_run_of("CONV_2D", 10000, 0);
  const auto top = top_json({recorder.frames(), {}});
  CHECK(*top->total_us == 10000);
  CHECK(top->breakdowns[0].kind == "initialization");
  CHECK(*top->breakdowns[0].total_us == 200);
  CHECK(budget_status("10ms", {recorder.frames(), {}}) == ExitStatus::done);
}

TEST_CASE("runs at two rates give only ticks, and no gate passes them until a reset") {
  ScriptedRecorder recorder(8000000);
  recorder.run_of("ADD", 800);
  recorder.set_tick_hz(64000000);
  recorder.run_of("ADD", 800);
  for (const std::string& bytes : {recorder.frames(), recorder.streamed()}) {
    CHECK(*top_json({bytes, {"--tick-hz", "8MHz"}})->total_ticks == 800);
    CHECK(
        contains(report({"top", "--budget", "1s"}, {{bytes, {}}}).err, "judge it: the tick rate"));
  }
  recorder.reset();
  recorder.run_of("ADD", 640);
  CHECK(budget_status("10us", {recorder.frames(), {}}) == ExitStatus::done);
}

TEST_CASE("on a narrow counter a gate refuses whatever takes over a tenth of its period") {
  const auto systick = [](std::uint32_t op_ticks, std::uint32_t other_ticks, bool has_op = true) {
    ScriptedRecorder recorder(64000000, 24);
    recorder.begin_run();
    if (has_op) recorder.op("CONV_2D", op_ticks);
    scripted_ticks += other_ticks;
    recorder.end_run();
    return Source{recorder.streamed(), {}};
  };
  CHECK(budget_status("1s", systick(1677721, 0)) == ExitStatus::done);
  CHECK(budget_status("1s", systick(1677722, 0)) == ExitStatus::failed);
  CHECK(budget_status("1s", systick(100, 1677722)) == ExitStatus::failed);
  CHECK(budget_status("1s", systick(0, 1677722, false)) == ExitStatus::failed);
  // 120 and 300 ms, of which the second reads as 38 ms.
  CHECK(report({"diff", "--fail-above", "5"}, {systick(7680000, 0), systick(19200000, 0)}).status ==
        ExitStatus::failed);
  // Release 1.1's first dump there has an op of 75% of a period of 16 bits.
  CHECK(contains(report({"top", "--dump", "1"}, {sample("../clients/recorder.log")}).err,
                 "74% of the counter's period, and a time past"));
}

TEST_CASE("one stall in many runs is seen on a narrow counter, between ops or inside one") {
  for (const bool is_inside : {false, true}) {
    ScriptedRecorder recorder(64000000, 24);
    for (int run = 0; run != 100; ++run) {
      const std::uint32_t stall = run == 50 ? 19200000 : 0;  // 300 ms, which read as 38
      recorder.begin_run();
      {
        const ScopedEvent loop(recorder, "WHILE");
        recorder.op("ADD", 1000);
        if (is_inside) scripted_ticks += stall;
      }
      if (!is_inside) scripted_ticks += stall;
      recorder.end_run();
    }
    CHECK(report({"top", "--deadline", "100ms"}, {{recorder.frames(), {}}}).status ==
          ExitStatus::failed);
  }
}

TEST_CASE("no part of a binary passes for the whole, and nor do two that were joined") {
  ScriptedRecorder<1> full(48000000);
  full.run_of("ADD", 48);
  full.op("CONV_2D", 4800000);
  for (const std::string& bytes : {full.streamed(), as_binary({full.frames(), {}}).bytes}) {
    for (std::size_t size = 0; size <= bytes.size(); ++size) {
      CHECK(budget_status("1ms", {bytes.substr(0, size), {}}) == ExitStatus::failed);
    }
  }
  const std::string whole = as_binary(sample("inputs/gates/kws.log")).bytes;
  CHECK(budget_status("1s", as_binary({whole + whole, {}})) == ExitStatus::failed);
}

TEST_CASE("a stream of dumps is read as a log's dumps are, and convert makes one of a log") {
  ScriptedRecorder recorder;
  std::string log;
  for (const std::uint32_t ticks : {600U, 100U, 200U}) {
    recorder.run_of("ADD", ticks);
    log += recorder.frames();
  }
  const Source stream{output_of({"convert", "--to", "binary", "--delimited"}, {log, {}}),
                      {"--delimited"}};
  CHECK(*top_json(stream)->runs == 3);
  CHECK(*top_json(stream)->total_us == 300);
  CHECK(*top_json(stream, {"--dump", "2"})->total_us == 350);
  CHECK(*top_json({output_of({"convert", "--to", "binary", "--dump", "2"}, stream), stream.flags})
             ->total_us == 350);
  CHECK(contains(report({"top", "--budget", "599us"}, {stream}).err,
                 "dump 1: the mean run took 600"));
}

TEST_CASE("a dump with whole runs and no ops is reported and gated") {
  const auto stripped = [](std::uint32_t time_us, bool has_op = false) {
    ScriptedRecorder recorder;
    for (const std::uint32_t more : {0U, 200U}) {
      recorder.begin_run();
      if (has_op) recorder.op("ADD", 10);
      scripted_ticks += time_us + more - (has_op ? 10 : 0);
      recorder.end_run();
    }
    return Source{recorder.frames(), {}};
  };
  for (const Source& source : {stripped(1000), as_binary(stripped(1000))}) {
    CHECK(*top_json(source)->whole_run->mean_us == 1100);
    CHECK(budget_status("1100us", source) == ExitStatus::done);
    CHECK(report({"top", "--deadline", "1199us"}, {source}).status == ExitStatus::over_threshold);
    for (const bool has_op : {false, true}) {
      const Words gate{"diff", "--fail-above", "10"};
      CHECK(report(gate, {source, stripped(1110, has_op)}).status == ExitStatus::done);
      CHECK(report(gate, {source, stripped(1111, has_op)}).status == ExitStatus::over_threshold);
    }
    CHECK(report({"diff", "--fail-op-above", "10"}, {source, source}).status == ExitStatus::failed);
  }
}

}  // namespace
}  // namespace profwire::test
