// Measures the recorder's RAM, stack and instructions on the emulated Cortex-M4, where an
// instruction takes 1 ns. With FROM_C defined, it measures the C functions.
#include <algorithm>
#include <cstdint>

#include <profwire/recorder.h>
#include <profwire/firmware.hpp>

#include "../../tests/firmware/device/probes.hpp"

namespace {

constexpr std::uint32_t events_per_run = 64;
constexpr std::uint32_t runs = 200;
const char* const tags[] = {"CONV_2D", "DEPTHWISE_CONV_2D", "ADD", "FULLY_CONNECTED"};

#ifdef FROM_C
PROFWIRE_RECORDER(room, events_per_run);

// Under the names of the C++ recorder.
struct {
  void reset() { profwire_init(room, board::read_ticks, board::tick_hz, board::counter_bits); }
  void begin_run() { profwire_begin_run(room); }
  void end_run() { profwire_end_run(room); }
  [[gnu::always_inline]] std::uint32_t begin(const char* tag) { return profwire_begin(room, tag); }
  [[gnu::always_inline]] void end(std::uint32_t event) { profwire_end(room, event); }
  std::uint32_t dropped_events() { return profwire_dropped_events(room); }
} recorder;

[[gnu::always_inline]] inline bool print() {
  const auto write = [](void* /*context*/, const std::uint8_t* data, std::size_t size) {
    return board::write({data, size});
  };
  return profwire_print_profile(room, nullptr, write, nullptr);
}

constexpr std::uint32_t ram_per_op = PROFWIRE_DETAIL_OP_SIZE;
constexpr std::uint32_t ram = sizeof profwire_detail_room_of_room;
#else
profwire::FixedRecorder<events_per_run> recorder(board::read_ticks, board::tick_hz,
                                                 profwire::CounterBits{board::counter_bits});

[[gnu::always_inline]] inline bool print() {
  return profwire::print_profile(recorder, board::write).ok();
}

constexpr std::uint32_t ram_per_op =
    (sizeof(profwire::FixedRecorder<101>) - sizeof(profwire::FixedRecorder<1>)) / 100;
constexpr std::uint32_t ram = sizeof recorder;
#endif

// A loop that calls `event(tag)`, inside an op if `nested`.
template <class Event>
[[gnu::noinline]] std::uint32_t nanoseconds_for(Event event, bool nested) {
  recorder.reset();
  std::uint32_t start = 0;
  for (std::uint32_t run = 0; run <= runs; ++run) {
    if (run == 1) start = board::read_ticks();  // the first run makes the ops
    recorder.begin_run();
    const std::uint32_t outer = nested ? recorder.begin("WHILE") : 0;
    for (std::uint32_t i = 0; i < events_per_run; ++i) event(tags[i % 4]);
    if (nested) recorder.end(outer);
    recorder.end_run();
  }
  return ((board::read_ticks() - start) & 0xFFFFFFU) * (1000000000 / board::tick_hz);
}

template <class Event>
std::uint32_t instructions_for(Event event, bool nested) {
  const auto nothing = [](const char* tag) { asm volatile("" : : "r"(tag)); };
  const std::uint32_t loop = nanoseconds_for(nothing, nested);
  constexpr std::uint32_t events = runs * events_per_run;
  return (nanoseconds_for(event, nested) - loop + events / 2) / events;
}

int printed = 0;

}  // namespace

bool run() {
  probes::print_figure("ram_per_op", ram_per_op);
  probes::print_figure("ram_fixed", ram - events_per_run * ram_per_op);

  const auto ten_nops = [](const char* tag) {
    asm volatile(".rept 10\n nop\n .endr" : : "r"(tag));
  };
  const bool calibrated = instructions_for(ten_nops, false) == 10;
  const auto begin_and_end = [](const char* tag) { recorder.end(recorder.begin(tag)); };
  const auto dump = [] { printed += print() ? 1 : 0; };
  probes::print_figure("instructions", instructions_for(begin_and_end, false));
  const std::uint32_t flat_stack = probes::stack_used_by(dump);
  probes::print_figure("instructions_nested", instructions_for(begin_and_end, true));
  probes::print_figure("stack", std::max(flat_stack, probes::stack_used_by(dump)));
  return calibrated && printed == 2 && recorder.dropped_events() == 0;
}
