// All that reading and writing tfprof's graph view links.
#include <profwire/schemas/tfprof_output.hpp>

#include "round_trip.hpp"

extern "C" std::size_t entry(const std::uint8_t* input, std::size_t size, std::uint8_t* output,
                             std::size_t room, void* memory, std::size_t memory_size) {
  profwire::Arena arena(memory, memory_size);
  return round_trip<profwire::tfprof::GraphNodeProto>({input, size}, arena, {output, room});
}
