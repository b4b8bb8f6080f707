// The same job as ../graph.cpp.
#include "round_trip.h"
#include "tfprof_output.pb.h"

size_t entry(const uint8_t* input, size_t size, uint8_t* output, size_t room) {
  tensorflow_tfprof_GraphNodeProto graph;
  return round_trip(tensorflow_tfprof_GraphNodeProto_fields, &graph, input, size, output, room);
}
