// The same job as ../all_types.cpp.
#include "file_types.h"
#include "round_trip.h"

size_t entry(int type, void* message, const uint8_t* input, size_t size, uint8_t* output,
             size_t room) {
  return round_trip(file_types[type], message, input, size, output, room);
}
