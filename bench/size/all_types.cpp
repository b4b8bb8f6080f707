// All that reading and writing each of the eight file types links.
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_log_legacy.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "round_trip.hpp"

extern "C" std::size_t entry(int type, const std::uint8_t* input, std::size_t size,
                             std::uint8_t* output, std::size_t room, void* memory,
                             std::size_t memory_size) {
  using namespace profwire;
  const Bytes in(input, size);
  const MutableBytes out(output, room);
  Arena arena(memory, memory_size);
  switch (type) {
    case 0: return round_trip<prof_dag::ProfDAGProtos>(in, arena, out);
    case 1: return round_trip<tflite_profiling::BenchmarkProfilingData>(in, arena, out);
    case 2: return round_trip<tfprof::GraphNodeProto>(in, arena, out);
    case 3: return round_trip<tfprof::MultiGraphNodeProto>(in, arena, out);
    case 4: return round_trip<tfprof::AdviceProto>(in, arena, out);
    case 5: return round_trip<tfprof::OpLogProto>(in, arena, out);
    case 6: return round_trip<tfprof::ProfileProto>(in, arena, out);
    default: return round_trip<tfprof_legacy::OpLog>(in, arena, out);
  }
}
