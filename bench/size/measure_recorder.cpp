// Measures the recorder's RAM, stack and instructions on the emulated Cortex-M4, where an
// instruction takes 1 ns.
#include <algorithm>
#include <cstdint>

#include <profwire/firmware.hpp>

#include "../../tests/firmware/device/probes.hpp"

namespace {

constexpr std::uint32_t events_per_run = 64;
constexpr std::uint32_t runs = 200;
const char* const tags[] = {"CONV_2D", "DEPTHWISE_CONV_2D", "ADD", "FULLY_CONNECTED"};

profwire::FixedRecorder<events_per_run> recorder(board::read_ticks, board::tick_hz,
                                                 profwire::CounterBits{board::counter_bits});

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
  constexpr std::uint32_t per_op =
      (sizeof(profwire::FixedRecorder<101>) - sizeof(profwire::FixedRecorder<1>)) / 100;
  probes::print_figure("ram_per_op", per_op);
  probes::print_figure("ram_fixed", sizeof(profwire::FixedRecorder<1>) - per_op);

  const auto ten_nops = [](const char* tag) {
    asm volatile(".rept 10\n nop\n .endr" : : "r"(tag));
  };
  const bool calibrated = instructions_for(ten_nops, false) == 10;
  const auto begin_and_end = [](const char* tag) { recorder.end(recorder.begin(tag)); };
  const auto dump = [] { printed += profwire::print_profile(recorder, board::write).ok() ? 1 : 0; };
  probes::print_figure("instructions", instructions_for(begin_and_end, false));
  const std::uint32_t flat_stack = probes::stack_used_by(dump);
  probes::print_figure("instructions_nested", instructions_for(begin_and_end, true));
  probes::print_figure("stack", std::max(flat_stack, probes::stack_used_by(dump)));
  return calibrated && printed == 2 && recorder.dropped_events() == 0;
}
