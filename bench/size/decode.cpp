// All that decoding a profile links.
#include <profwire/codec/decode.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

extern "C" bool entry(const std::uint8_t* input, std::size_t size,
                      profwire::tflite_profiling::BenchmarkProfilingData& profile, void* memory,
                      std::size_t memory_size) {
  profwire::Arena arena(memory, memory_size);
  return profwire::decode(profwire::Bytes(input, size), profile, arena).ok();
}
