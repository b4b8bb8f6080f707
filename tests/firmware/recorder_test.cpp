#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "firmware/mock_tflite_micro.hpp"
#include "firmware/profile_summary.hpp"
#include "firmware/scripted_recorder.hpp"
#include "support/bytes.hpp"
#include "support/streams.hpp"

namespace profwire::detail {
struct OpTreeProbe {
  static std::uint32_t& runs(Recorder& recorder) { return Access::raw(recorder).ops.runs_; }
  static std::uint32_t& dropped(Recorder& recorder) { return Access::raw(recorder).ops.dropped_; }
};
}  // namespace profwire::detail

namespace profwire::test {
namespace {

using Profile = Document<tflite_profiling::BenchmarkProfilingData>;

template <class Scripted>
Profile profile_of(const Scripted& recorder, const ProfileOptions& options = {}) {
  return decoded<tflite_profiling::BenchmarkProfilingData>(recorder.streamed(options));
}

template <class Scripted>
Document<detail::dump::Payload> dump_of(const Scripted& recorder) {
  return decoded<detail::dump::Payload>(recorder.streamed());
}

template <class Scripted>
std::string initialization_of(const Scripted& recorder) {
  Profile profile = profile_of(recorder);
  profile->runtime_profile = std::move(profile->init_profile);
  return summary_of(*profile);
}

template <class Scripted>
std::string recorded(const Scripted& recorder) {
  return summary_of(*profile_of(recorder));
}

TEST_CASE("an op's statistics cover all its calls") {
  ScriptedRecorder recorder;
  for (const std::uint32_t ticks : {4U, 2U, 4U, 9U, 5U, 5U, 4U, 7U}) recorder.run_of("ADD", ticks);
  ProfileOptions options;
  options.model_name = "adder";
  const Profile profile = profile_of(recorder, options);
  CHECK(*profile->model_name == "adder");
  const auto& op = first_op_of(*profile);
  CHECK(*op.name == "ADD:0");
  CHECK(*op.node_type == "ADD");
  CHECK(*op.times_called == 1);
  const auto& stat = *op.inference_microseconds;
  CHECK(*stat.first == 4);
  CHECK(*stat.last == 7);
  CHECK(*stat.min == 2);
  CHECK(*stat.max == 9);
  CHECK(*stat.sum == 40);
  CHECK(*stat.count == 8);
  CHECK(*stat.avg == 5);
  CHECK(*stat.variance == 4.0F);
  CHECK(*stat.stddev == 2.0F);
}

TEST_CASE("ticks become microseconds only on output, so short ops are not lost") {
  ScriptedRecorder recorder(0);
  for (int run = 0; run < 1000; ++run) recorder.run_of("RESHAPE", 120);
  CHECK(recorded(recorder) == "RESHAPE:0=120000/1000");
  recorder.set_tick_hz(480000000);
  CHECK(recorded(recorder) == "RESHAPE:0=250/1000");
}

TEST_CASE("a counter of 16, 24 or 32 bits may wrap, whatever its upper bits read") {
  for (const unsigned bits : {16U, 24U, 32U}) {
    ScriptedRecorder recorder(1000000, bits);
    const std::uint32_t last = UINT32_MAX >> (32 - bits);
    scripted_ticks = last - 9;
    const std::uint32_t event = recorder.begin("CONV");
    scripted_ticks = ~last | 20U;
    recorder.end(event);
    CHECK(recorded(recorder) == "CONV:0=30/1");
  }
}

TEST_CASE("an op may outlast the counter's period if the ops inside it do not") {
  ScriptedRecorder recorder(1000000, 16);
  {
    const ScopedEvent loop(recorder, "WHILE");
    for (int i = 0; i < 3; ++i) recorder.op("MUL", 60000);
  }
  CHECK(recorded(recorder) == "WHILE:0=180000/1 [WHILE:0] MUL:0=180000/3");
}

TEST_CASE("two million long runs neither overflow nor blur a deviation of one tick") {
  ScriptedRecorder recorder;
  for (std::uint32_t run = 0; run < 2000000; ++run) {
    recorder.run_of("CONV", 4000000000U + run % 2 * 2);
  }
  const Profile profile = profile_of(recorder);
  const auto& stat = *first_op_of(*profile).inference_microseconds;
  CHECK(*stat.sum == 8000000002000000);
  CHECK(*stat.avg == 4000000001);
  CHECK(*stat.variance == 1.0F);
  CHECK(*stat.stddev == 1.0F);
}

TEST_CASE("a top-level op is known by its position and its tag's text") {
  ScriptedRecorder recorder;
  const char copy[] = "CONV";
  for (const char* second : {"ADD", "MUL", "ADD"}) {
    recorder.run_of("CONV", 10);
    recorder.op(second, 1);
    recorder.op(copy, 100);
  }
  recorder.run_of(copy, 10);
  CHECK(recorded(recorder) == "CONV:0=40/4 ADD:1=2/2 MUL:1=1/1 CONV:2=300/3");
  CHECK(recorder.runs() == 4);
}

TEST_CASE("nested events merge by parent and tag, each parent's in a subgraph of its own") {
  ScriptedRecorder<7> recorder;
  for (int run = 0; run < 2; ++run) {
    recorder.begin_run();
    for (int loops = 0; loops < 2; ++loops) {
      const ScopedEvent loop(recorder, "WHILE");
      for (int i = 0; i < 50; ++i) recorder.op("ADD", 1);
      if (loops == 0) continue;
      const ScopedEvent branch(recorder, "IF");
      recorder.op("ADD", 7);
    }
    recorder.op("ADD", 3);
  }
  const Profile profile = profile_of(recorder);
  CHECK(summary_of(*profile) ==
        "WHILE:0=100/2 WHILE:1=114/2 ADD:2=6/2 [WHILE:0] ADD:0=100/100 "
        "[WHILE:1] ADD:0=100/100 IF:1=14/2 [WHILE:1/IF:1] ADD:0=14/2");
  CHECK(*first_op_of(*profile, 1).times_called == 50);
  CHECK(*profile->runtime_profile->subgraph_profiles[3].subgraph_index == 3);
  CHECK(recorder.dropped_events() == 0);
}

TEST_CASE("a full recorder counts what it drops, and still times the ops it has") {
  ScriptedRecorder<2> recorder;
  for (int run = 0; run < 3; ++run) {
    recorder.begin_run();
    {
      const ScopedEvent loop(recorder, "WHILE");
      recorder.op("ADD", 1);
      {
        const ScopedEvent branch(recorder, "IF");
        recorder.op("ADD", 20);
      }
      recorder.op("ADD", 1);
    }
    recorder.op("SOFTMAX", 300);
  }
  CHECK(recorded(recorder) == "WHILE:0=66/3 [WHILE:0] ADD:0=6/6");
  CHECK(recorder.dropped_events() == 9);
}

TEST_CASE("an event that never ends is dropped, and a stray end changes nothing") {
  ScriptedRecorder recorder;
  recorder.begin_run();
  const std::uint32_t outer = recorder.begin("WHILE");
  const std::uint32_t inner = recorder.begin("ADD");
  scripted_ticks += 5;
  recorder.end(outer);
  for (const std::uint32_t stray : {inner, outer, 12345U, UINT32_MAX}) recorder.end(stray);
  static_cast<void>(recorder.begin("FAILS"));
  CHECK(dump_of(recorder)->facts->dropped_events == 2U);
  recorder.run_of("WHILE", 5);
  CHECK(recorded(recorder) == "WHILE:0=10/2 [WHILE:0]");
  CHECK(recorder.dropped_events() == 2);
}

TEST_CASE("without begin_run all events are one run, and reset forgets all") {
  ScriptedRecorder<1> recorder;
  recorder.op(nullptr, 9);
  recorder.op("DROPPED", 9);
  CHECK(recorder.runs() == 1);
  CHECK(recorded(recorder) == ":0=9/1");
  recorder.reset();
  CHECK(recorded(recorder).empty());
  recorder.run_of("CONV", 2);
  CHECK(recorded(recorder) == "CONV:0=2/1");
  CHECK(dump_of(recorder)->facts->runs == 1U);
  CHECK(!dump_of(recorder)->facts->dropped_events);
}

TEST_CASE("events before the first begin_run are the initialization, until a reset") {
  ScriptedRecorder recorder;
  {
    const ScopedEvent event(recorder, "CONV");
    recorder.op("ADD", 5);
  }
  for (int run = 0; run != 3; ++run) recorder.run_of("CONV", 100);
  CHECK(recorder.runs() == 3);
  CHECK(recorded(recorder) == "CONV:0=300/3");
  CHECK(initialization_of(recorder) == "CONV:0=5/1 [CONV:0] ADD:0=5/1");
  CHECK(!*dump_of(recorder)->facts->lacks_initialization);
  recorder.reset();
  recorder.run_of("CONV", 100);
  CHECK(!profile_of(recorder)->init_profile);
}

TEST_CASE("the initialization gives up its room to the runs") {
  for (const int warm_up_events : {2, 3, 9}) {
    ScriptedRecorder<3> recorder;
    for (int event = 0; event != warm_up_events; ++event) recorder.op("WARM_UP", 1);
    for (int run = 0; run != 2; ++run) {
      recorder.run_of("CONV", 100);
      const ScopedEvent loop(recorder, "WHILE");
      recorder.op("ADD", 7);
    }
    CHECK(recorded(recorder) == "CONV:0=200/2 WHILE:1=14/2 [WHILE:1] ADD:0=14/2");
    CHECK(recorder.dropped_events() == 0);
    CHECK(initialization_of(recorder).empty());
    CHECK(*dump_of(recorder)->facts->lacks_initialization);
  }
}

TEST_CASE("an initialization with an event that never ended is left out, and spoils no run") {
  ScriptedRecorder recorder;
  static_cast<void>(recorder.begin("main"));
  recorder.op("AllocateTensors", 5);
  recorder.run_of("CONV", 100);
  CHECK(!profile_of(recorder)->init_profile);
  CHECK(*dump_of(recorder)->facts->lacks_initialization);
  CHECK(recorder.dropped_events() == 0);
}

TEST_CASE("a new rate spoils only what was recorded at another") {
  ScriptedRecorder recorder(8000000);
  recorder.op("BOOT", 800);
  recorder.set_tick_hz(64000000);
  recorder.run_of("CONV", 640);
  recorder.set_tick_hz(64000000);
  CHECK(recorded(recorder) == "CONV:0=10/1");
  CHECK(initialization_of(recorder).empty());
  CHECK(!*dump_of(recorder)->facts->has_mixed_rates);

  recorder.set_tick_hz(32000000);
  CHECK(recorded(recorder) == "CONV:0=640/1");
  CHECK(*dump_of(recorder)->facts->has_mixed_rates);
  CHECK(*dump_of(recorder)->facts->in_ticks);
  recorder.reset();
  recorder.run_of("CONV", 640);
  CHECK(recorded(recorder) == "CONV:0=20/1");
}

TEST_CASE("runs past 2^32 - 1 are dropped, so that the time per run stays right") {
  ScriptedRecorder recorder;
  detail::OpTreeProbe::runs(recorder) = UINT32_MAX - 1;
  for (int run = 0; run < 3; ++run) recorder.run_of("CONV", 5);
  CHECK(recorded(recorder) == "CONV:0=5/1");
  CHECK(recorder.runs() == UINT32_MAX);
  CHECK(recorder.dropped_events() == 2);
}

TEST_CASE("the TFLite Micro adapter records what the interpreter reports") {
  ScriptedRecorder recorder;
  TfliteMicroProfiler<mock::Profiler> profiler(recorder);
  recorder.begin_run();
  mock::invoke_op(profiler, "IF", [&] {
    mock::invoke_op(profiler, "ADD", [] { scripted_ticks += 3; });
  });
  mock::invoke_op(profiler, "SOFTMAX", [] { scripted_ticks += 4; });
  CHECK(recorded(recorder) == "IF:0=3/1 SOFTMAX:1=4/1 [IF:0] ADD:0=3/1");
}

TEST_CASE("the printed frames are those of the format's page") {
  ScriptedRecorder recorder;
  recorder.run_of("CONV_2D", 100);
  recorder.run_of("CONV_2D", 300);
  CHECK(recorder.frames() == documented_dump);
}

TEST_CASE("a dump with ticks, whole runs and an arena is that of the format's page") {
  ScriptedRecorder recorder(480000000);
  recorder.set_arena_bytes(2048);
  recorder.whole_run_of("WARM_UP", 7, 7);
  recorder.reset();
  recorder.whole_run_of("CONV_2D", 450, 30);
  scripted_ticks += 12345;  // between the runs
  recorder.end_run();       // with none under way
  recorder.whole_run_of("CONV_2D", 900, 60);
  CHECK(recorder.frames() == documented_dump_with_ticks);
}

TEST_CASE("the binary has microseconds, each field once, and the low bits of the ticks") {
  ScriptedRecorder recorder(480000000);
  recorder.whole_run_of("CONV_2D", 16384 + 900, 30);
  recorder.whole_run_of("CONV_2D", 500, 30);
  const Profile profile = profile_of(recorder);
  CHECK(summary_of(*profile) == "CONV_2D:0=37/2");
  CHECK(*encoded_size(*profile) == recorder.streamed().size());
  const auto dump = dump_of(recorder);
  const auto& low = dump->facts->low_ticks;
  CHECK(std::vector(low.begin(), low.end()) == std::vector<std::uint32_t>{900, 500, 900, 1400});
}

TEST_CASE("each write is one line of at most 80 columns, and a failed one stops the dump") {
  ScriptedRecorder<100> recorder(UINT32_MAX);
  for (int op = 0; op < 100; ++op) recorder.op("DEPTHWISE_CONV_2D", 4000000000U);
  int lines = 0;
  const auto check_line = [&](Bytes bytes) {
    const std::string line(bytes.begin(), bytes.end());
    CHECK(line.find("\r\n") == line.size() - 2);
    CHECK(line.size() <= 82);
    return ++lines != 0;
  };
  REQUIRE(print_profile(recorder, check_line).ok());
  REQUIRE(lines > 100);
  for (const int failing : {1, 2, lines}) {
    int calls = 0;
    const Status status = print_profile(recorder, [&](Bytes) { return ++calls != failing; });
    CHECK(status.code() == StatusCode::io_error);
    CHECK(calls == failing);
  }
}

TEST_CASE("recording while the frames are printed is reported") {
  ScriptedRecorder recorder;
  recorder.run_of("CONV", 5);
  const auto interrupted = [&](Bytes) {
    recorder.run_of("CONV", 5);
    return true;
  };
  CHECK(print_profile(recorder, interrupted).code() == StatusCode::size_changed);
}

}  // namespace
}  // namespace profwire::test
