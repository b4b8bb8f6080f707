// The C functions. What they share with the C++ recorder is tested in recorder_test.cpp.
#include <cstdint>
#include <string>

#include <doctest/doctest.h>
#include <profwire/recorder.h>

#include "firmware/profile_summary.hpp"
#include "firmware/scripted_recorder.hpp"
#include "support/bytes.hpp"

namespace profwire::test {
namespace {

std::uint32_t read_scripted_ticks() { return scripted_ticks; }

bool append_to_context(void* context, const std::uint8_t* data, std::size_t size) {
  static_cast<std::string*>(context)->append(reinterpret_cast<const char*>(data), size);
  return true;
}

void record_op(profwire_recorder* recorder, const char* tag, std::uint32_t ticks) {
  const std::uint32_t event = profwire_begin(recorder, tag);
  scripted_ticks += ticks;
  profwire_end(recorder, event);
}

auto streamed_from_c(profwire_recorder* recorder, const char* name = nullptr) {
  std::string bytes;
  REQUIRE(profwire_stream_profile(recorder, name, append_to_context, &bytes));
  return decoded<tflite_profiling::BenchmarkProfilingData>(bytes);
}

TEST_CASE("the C functions print the dump of the format's page") {
  PROFWIRE_RECORDER(recorder, 1);
  REQUIRE(profwire_init(recorder, read_scripted_ticks, 0, 32));
  profwire_set_arena_bytes(recorder, 2048);
  record_op(recorder, "WARM_UP", 7);
  profwire_reset(recorder);
  scripted_ticks = 0xFFFFFFF0;
  for (const std::uint32_t ticks : {450U, 900U}) {
    profwire_begin_run(recorder);
    record_op(recorder, "CONV_2D", ticks);
    scripted_ticks += ticks / 15;
    profwire_end_run(recorder);
  }
  profwire_set_tick_hz(recorder, 480000000);
  std::string frames;
  CHECK(profwire_print_profile(recorder, nullptr, append_to_context, &frames));
  CHECK(frames == documented_dump_with_ticks);
  CHECK(profwire_runs(recorder) == 2);
}

TEST_CASE("a C recorder's counter has the width that it was given") {
  PROFWIRE_RECORDER(recorder, 1);
  REQUIRE(profwire_init(recorder, read_scripted_ticks, 0, 16));
  record_op(recorder, "ADD", 0x10007);
  CHECK(summary_of(*streamed_from_c(recorder)) == "ADD:0=7/1");
}

TEST_CASE("a C recorder has the room that it was given, and two do not share any") {
  PROFWIRE_RECORDER(small, 1 + 1);
  PROFWIRE_RECORDER(large, 300);
  for (profwire_recorder* recorder : {small, large}) {
    REQUIRE(profwire_init(recorder, read_scripted_ticks, 1000000, 32));
    for (std::uint32_t op = 1; op <= 301; ++op) record_op(recorder, "ADD", op);
  }
  CHECK(summary_of(*streamed_from_c(small)) == "ADD:0=1/1 ADD:1=2/1");
  CHECK(*streamed_from_c(small, "kws")->model_name == "kws");
  CHECK(profwire_dropped_events(small) == 299);
  CHECK(profwire_dropped_events(large) == 1);
}

TEST_CASE("a C recorder does nothing until it has been started rightly") {
  PROFWIRE_RECORDER(recorder, 4);
  const auto is_stopped = [] {
    profwire_set_tick_hz(recorder, 1);
    profwire_set_arena_bytes(recorder, 1);
    profwire_reset(recorder);
    profwire_begin_run(recorder);
    record_op(recorder, "ADD", 1);
    profwire_end(recorder, profwire_begin_stage(recorder, "model"));
    profwire_end_run(recorder);
    std::string text;
    return profwire_runs(recorder) == 0 && profwire_dropped_events(recorder) == 0 &&
           !profwire_print_profile(recorder, "m", append_to_context, &text) &&
           !profwire_stream_profile(recorder, "m", append_to_context, &text) && text.empty();
  };
  CHECK(is_stopped());
  REQUIRE(profwire_init(recorder, read_scripted_ticks, 1, 1));
  CHECK(!is_stopped());
  CHECK(!profwire_init(recorder, read_scripted_ticks, 32, 64000000));  // the two swapped
  CHECK(!profwire_init(recorder, read_scripted_ticks, 64000000, 0));
  CHECK(!profwire_init(recorder, nullptr, 64000000, 32));
  CHECK(is_stopped());
}

TEST_CASE("a write function that fails stops the C functions' output") {
  PROFWIRE_RECORDER(recorder, 4);
  REQUIRE(profwire_init(recorder, read_scripted_ticks, 0, 32));
  record_op(recorder, "ADD", 1);
  const auto refuse = [](void* calls, const std::uint8_t* /*data*/, std::size_t /*size*/) {
    ++*static_cast<int*>(calls);
    return false;
  };
  int calls = 0;
  CHECK(!profwire_print_profile(recorder, nullptr, refuse, &calls));
  CHECK(!profwire_stream_profile(recorder, nullptr, refuse, &calls));
  CHECK(calls == 2);
}

}  // namespace
}  // namespace profwire::test
