#include <cstddef>

#include <profwire/profwire.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

bool rewrite(const char* input, std::size_t size, char* output, std::size_t room) {
  profwire::FixedArena<65536> arena;
  profwire::tflite_profiling::BenchmarkProfilingData profile;
  return profwire::decode(profwire::Bytes(input, size), profile, arena).ok() &&
         profwire::encode(profile, profwire::MutableBytes(output, room)).ok();
}
