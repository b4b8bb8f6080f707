// examples/fuzzing/harness.cpp without the mutator: libFuzzer changes the bytes as it likes.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include <profwire/document.hpp>

#include "../../examples/fuzzing/loop_report.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  profwire::Document<profwire::tflite_profiling::BenchmarkProfilingData> profile;
  if (!profile.decode(profwire::Bytes(data, size)).ok()) return 0;
  if (example::slowest_loop(*profile) < 0) std::abort();
  return 0;
}
