// A board's use of the library, on a scripted timer. Never edit it: later releases must pass it
// as it is. device.log is a capture of its output, and device.expected.txt the profile in that.
#include <cstdint>
#include <cstdio>
#include <cstring>

#include <profwire/firmware.hpp>
#include <profwire/profwire.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace board {
namespace pw = profwire;
namespace tfl = profwire::tflite_profiling;

int failures = 0;
void check(bool ok, int line) {
  if (ok) return;
  std::fprintf(stderr, "firmware.cpp:%d: mismatch\n", line);
  ++failures;
}
#define CHECK(condition) check(condition, __LINE__)

std::uint32_t now = 0xFFF0;  // so that the first op spans a wrap
std::uint32_t read_timer() { return now & 0xFFFF; }
std::uint32_t read_systick() { return now | 0xFF000000; }  // as ~SysTick->VAL reads

bool write_uart(pw::Bytes line) {
  return std::fwrite(line.data(), 1, line.size(), stdout) == line.size();
}

struct Flash {
  std::uint8_t data[768] = {};
  std::size_t size = 0;
  pw::Bytes bytes() const { return pw::Bytes(data, size); }
  bool operator()(pw::Bytes piece) {
    if (piece.size() > sizeof data - size) return false;
    for (std::size_t i = 0; i < piece.size(); ++i) data[size++] = piece.data()[i];
    return true;
  }
};

bool same(pw::Bytes a, pw::Bytes b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size()) == 0;
}

// The method names are TFLite Micro's.
struct ProfilerInterface {
  virtual ~ProfilerInterface() = default;
  // NOLINTBEGIN(readability-identifier-naming): the names are TFLite Micro's
  virtual std::uint32_t BeginEvent(const char* tag) = 0;
  virtual void EndEvent(std::uint32_t handle) = 0;
  // NOLINTEND(readability-identifier-naming)
};

void invoke(ProfilerInterface& profiler, const char* tag, std::uint32_t ticks) {
  const std::uint32_t handle = profiler.BeginEvent(tag);
  now += ticks;
  profiler.EndEvent(handle);
}

pw::FixedRecorder<7> recorder(read_timer, 0, pw::CounterBits{16});
pw::FixedArena<4096> arena;

// Four ticks are a microsecond.
void infer(pw::Recorder& timings, int run) {
  static constexpr std::uint32_t conv_ticks[] = {7600, 10800, 5200, 8400};
  pw::TfliteMicroProfiler<ProfilerInterface> profiler(timings);
  timings.begin_run();
  invoke(profiler, "CONV_2D", conv_ticks[run]);
  {
    pw::ScopedEvent loop(timings, "WHILE");  // 72,096 ticks: longer than the timer's period
    now += 81;
    for (int step = 0; step < 3; ++step) {
      invoke(profiler, "MUL", 24000);
      pw::ScopedEvent add(timings, "ADD");
      now += 5;
    }
  }
  now += 999;  // belongs to no op
  const std::uint32_t event = timings.begin("SOFTMAX");
  now += 163;
  timings.end(event);
  if (run == 1 || run == 2) invoke(profiler, "ARG_MAX", 48);
  if (run == 3) invoke(profiler, "QUANTIZE", 32);  // takes ARG_MAX's position, and the last room
  if (run == 3) invoke(profiler, "RESHAPE", 4);
}

bool has(const tfl::OpProfileData& op, const char* name, std::int64_t sum, std::int64_t count) {
  const auto& time = *op.inference_microseconds;
  return *op.name == pw::borrow(name) && *time.sum == sum && *time.count == count;
}

void profile_model() {
  recorder.set_tick_hz(4000000);
  infer(recorder, 3);
  recorder.reset();  // that was a warm-up
  for (int run = 0; run < 4; ++run) infer(recorder, run);
  CHECK(recorder.runs() == 4 && recorder.dropped_events() == 1);

  pw::ProfileOptions options;
  options.model_name = "kws";
  int lines = 0;
  const auto write_among_others = [&](pw::Bytes line) {
    if (++lines % 4 == 0) std::fputs("radio: beacon sent\r\n", stdout);
    return write_uart(line);
  };
  CHECK(pw::print_profile(recorder, write_among_others, options).ok());
  const auto unplugged = [](pw::Bytes) { return false; };
  CHECK(pw::print_profile(recorder, unplugged).code() == pw::StatusCode::io_error);

  static Flash flash;
  CHECK(pw::stream_profile(recorder, flash, options).ok());
  tfl::BenchmarkProfilingData profile;
  pw::FixedArena<64> cramped;
  CHECK(pw::decode(flash.bytes(), profile, cramped).code() == pw::StatusCode::out_of_memory);
  CHECK(pw::decode(flash.bytes(), profile, arena).ok() && *profile.model_name == "kws");
  const auto& graphs = profile.runtime_profile->subgraph_profiles;
  if (graphs.size() != 2) return CHECK(false);
  const auto& ops = graphs[0].per_op_profiles;
  const auto& nested = graphs[1].per_op_profiles;
  if (ops.size() != 5 || nested.size() != 2) return CHECK(false);
  CHECK(has(ops[0], "CONV_2D:0", 8000, 4) && has(ops[1], "WHILE:1", 72096, 4));
  CHECK(has(ops[2], "SOFTMAX:2", 163, 4) && has(ops[3], "ARG_MAX:3", 24, 2));
  CHECK(has(ops[4], "QUANTIZE:3", 8, 1) && *graphs[1].subgraph_name == "WHILE:1");
  CHECK(has(nested[0], "MUL:0", 72000, 12) && has(nested[1], "ADD:1", 15, 12));
  const auto& conv = *ops[0].inference_microseconds;
  CHECK(*conv.first == 1900 && *conv.last == 2100 && *conv.min == 1300 && *conv.max == 2700);
  CHECK(*conv.avg == 2000 && *conv.variance == 250000.0f && *conv.stddev == 500.0f);
}

void profile_handler() {
  pw::FixedRecorder<1> handler(read_systick,
                               0,
                               pw::CounterBits{24});  // with no rate, the figures are ticks
  now = 0xFFFF00;
  handler.begin_run();
  {
    pw::ScopedEvent event(handler, "ISR");
    now += 100000;
  }
  static Flash flash;
  tfl::BenchmarkProfilingData profile;
  arena.reset();
  CHECK(pw::stream_profile(handler, flash).ok() && pw::decode(flash.bytes(), profile, arena).ok());
  const auto& graphs = profile.runtime_profile->subgraph_profiles;
  CHECK(graphs.size() == 1 && graphs[0].per_op_profiles.size() == 1 &&
        has(graphs[0].per_op_profiles[0], "ISR:0", 100000, 1));
}

struct Health {
  pw::Str board;
  std::int32_t celsius = 0;
  pw::Repeated<std::uint32_t> millivolts;
  pw::Optional<std::uint32_t> faults;
  pw::UnknownFields unknown_fields;
};

constexpr auto describe(pw::Type<Health>) {
  return pw::proto3("board.Health",
                    pw::field<1, &Health::board>("board"),
                    pw::field<2, &Health::celsius, pw::as::sint32>("celsius"),
                    pw::field<3, &Health::millivolts>("millivolts"),
                    pw::field<4, &Health::faults, pw::as::fixed32>("faults"));
}

void report_health() {
  // From protoc --encode of: board: "m0" celsius: -7 millivolts: [3300, 1800] faults: 0
  static constexpr std::uint8_t expected[] =
      {0x0a, 2, 'm', '0', 0x10, 0x0d, 0x1a, 4, 0xe4, 0x19, 0x88, 0x0e, 0x25, 0, 0, 0, 0};
  std::uint32_t rails[] = {3300, 1800};
  Health health;
  health.board = "m0";
  health.celsius = -7;
  health.millivolts = pw::borrow(rails);
  health.faults = 0;
  std::uint8_t packet[sizeof expected];
  const auto size = pw::encode(health, packet);
  CHECK(size.ok() && same(pw::Bytes(packet, *size), expected));
  const auto cut = pw::encode(health, pw::MutableBytes(packet, sizeof packet - 1));
  CHECK(cut.status().code() == pw::StatusCode::buffer_too_small);

  const auto write = [&](pw::StreamWriter<Health>& out) {
    out.set(&Health::board, "m0");
    out.set(&Health::celsius, -7);
    out.set(&Health::millivolts, [&](auto& append) {
      for (const std::uint32_t rail : rails) append(rail);
    });
    out.set(&Health::faults, 0u);
  };
  static Flash flash;
  CHECK(pw::encode_stream<Health>(write, flash).ok() && same(flash.bytes(), expected));

  Health received;
  const auto mark = arena.used();
  CHECK(pw::decode(expected, received, arena).ok() && pw::equal(received, health));
  CHECK(received.millivolts.add(arena, 1200u) != nullptr && received.millivolts.size() == 3);
  CHECK(pw::decode(pw::Bytes(expected, 9), received, arena).code() == pw::StatusCode::truncated);
  arena.rewind(mark);
  CHECK(arena.used() == mark);
}
}  // namespace board

int main() {
  std::fputs("kws 1.0: booted\r\n", stdout);
  board::profile_model();
  board::profile_handler();
  board::report_health();
  std::fputs(board::failures == 0 ? "self-test passed\r\n" : "self-test FAILED\r\n", stdout);
  return board::failures == 0 ? 0 : 1;
}
