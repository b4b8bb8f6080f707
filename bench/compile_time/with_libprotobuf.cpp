#include <cstddef>

#include "tflite_profiling.pb.h"

bool rewrite(const char* input, std::size_t size, char* output, std::size_t room) {
  tflite::profiling::BenchmarkProfilingData profile;
  return profile.ParseFromArray(input, static_cast<int>(size)) &&
         profile.SerializeToArray(output, static_cast<int>(room));
}
