// All that encoding a profile links.
#include <profwire/codec/encode.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

extern "C" std::size_t entry(const profwire::tflite_profiling::BenchmarkProfilingData& profile,
                             std::uint8_t* output, std::size_t room) {
  return *profwire::encode(profile, profwire::MutableBytes(output, room));
}
