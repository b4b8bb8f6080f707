// The calls that ../measure_codec.cpp times.
#include <pb_decode.h>
#include <pb_encode.h>

#include "tflite_profiling.pb.h"

static tflite_profiling_BenchmarkProfilingData profile;

bool nanopb_decode(const uint8_t* input, size_t size) {
  pb_istream_t stream = pb_istream_from_buffer(input, size);
  return pb_decode(&stream, tflite_profiling_BenchmarkProfilingData_fields, &profile);
}

size_t nanopb_encode(uint8_t* output, size_t room) {
  pb_ostream_t stream = pb_ostream_from_buffer(output, room);
  const bool ok = pb_encode(&stream, tflite_profiling_BenchmarkProfilingData_fields, &profile);
  return ok ? stream.bytes_written : 0;
}
