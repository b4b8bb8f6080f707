// The same job as ../encode.cpp.
#include <pb_encode.h>

#include "tflite_profiling.pb.h"

size_t entry(const tflite_profiling_BenchmarkProfilingData* profile, uint8_t* output, size_t room) {
  pb_ostream_t stream = pb_ostream_from_buffer(output, room);
  const bool ok = pb_encode(&stream, tflite_profiling_BenchmarkProfilingData_fields, profile);
  return ok ? stream.bytes_written : 0;
}
