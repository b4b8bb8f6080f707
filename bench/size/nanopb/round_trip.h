// The same job as ../round_trip.hpp.
#pragma once

#include <pb_decode.h>
#include <pb_encode.h>

static inline size_t round_trip(const pb_msgdesc_t* fields, void* message, const uint8_t* input,
                                size_t size, uint8_t* output, size_t room) {
  pb_istream_t in = pb_istream_from_buffer(input, size);
  pb_ostream_t out = pb_ostream_from_buffer(output, room);
  return pb_decode(&in, fields, message) && pb_encode(&out, fields, message) ? out.bytes_written
                                                                             : 0;
}
