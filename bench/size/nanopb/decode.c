// The same job as ../decode.cpp.
#include <pb_decode.h>

#include "tflite_profiling.pb.h"

bool entry(const uint8_t* input, size_t size, tflite_profiling_BenchmarkProfilingData* profile) {
  pb_istream_t stream = pb_istream_from_buffer(input, size);
  return pb_decode(&stream, tflite_profiling_BenchmarkProfilingData_fields, profile);
}
