// Measures decoding and encoding a real TFLite profile on the emulated Cortex-M4, where an
// instruction takes 1 ns. With WITH_NANOPB it does the same for nanopb.
#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <profwire/profwire.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "../../tests/firmware/device/probes.hpp"

asm(".section .rodata.inputs\n"
    "sample_begin: .incbin \"tflite/mobilenet_v2_builtin.pb\"\n sample_end:\n"
    ".previous");
extern "C" const std::uint8_t sample_begin[], sample_end[];

extern "C" bool nanopb_decode(const std::uint8_t* input, std::size_t size);
extern "C" std::size_t nanopb_encode(std::uint8_t* output, std::size_t room);

namespace {

profwire::FixedArena<32 * 1024> arena;
profwire::tflite_profiling::BenchmarkProfilingData profile;
std::uint8_t output[16 * 1024];
std::size_t written = 0;

std::size_t sample_size() { return static_cast<std::size_t>(sample_end - sample_begin); }

// To within the 40 of one tick.
std::uint32_t instructions_for(void (*job)()) {
  const std::uint32_t start = board::read_ticks();
  job();
  return ((board::read_ticks() - start) & 0xFFFFFFU) * (1000000000 / board::tick_hz);
}

// True if the bytes came back as they were.
bool measure(std::string_view library, void (*decode)(), void (*encode)()) {
  const auto print = [library](std::string_view name, std::uint32_t value) {
    probes::print(library);
    probes::print_figure(name, value);
  };
  std::fill(std::begin(output), std::end(output), 0);
  print("_decode_stack", probes::stack_used_by(decode));
  print("_encode_stack", probes::stack_used_by(encode));
  print("_decode_instructions", instructions_for(decode));
  print("_encode_instructions", instructions_for(encode));
  return std::equal(sample_begin, sample_end, output, output + written);
}

}  // namespace

bool run() {
  bool same = measure(
      "profwire",
      [] {
        arena.reset();
        static_cast<void>(profwire::decode({sample_begin, sample_size()}, profile, arena));
      },
      [] { written = *profwire::encode(profile, output); });
  probes::print_figure("arena", arena.used());
#ifdef WITH_NANOPB
  same = same && measure(
                     "nanopb",
                     [] { nanopb_decode(sample_begin, sample_size()); },
                     [] { written = nanopb_encode(output, sizeof output); });
#endif
  return same;
}
