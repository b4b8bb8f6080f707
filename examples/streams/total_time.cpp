// Adds up the time of one run in a TFLite profile of any size, in a few kilobytes of memory.
// usage: total_time PROFILE
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>

#include <profwire/hosted/growing_arena.hpp>
#include <profwire/hosted/streams.hpp>
#include <profwire/profwire.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace tfl = profwire::tflite_profiling;

namespace {

using RuntimeOps = profwire::FieldPath<&tfl::BenchmarkProfilingData::runtime_profile,
                                       &tfl::ModelProfilingData::subgraph_profiles,
                                       &tfl::SubGraphProfilingData::per_op_profiles>;

struct Subgraph {
  std::string name;
  double microseconds = 0;  // of all runs
  // The file does not say how many runs there were, so each op votes with count / times_called.
  std::map<std::int64_t, std::size_t> votes_for_runs;

  void add(const tfl::OpProfileData& op) {
    microseconds += static_cast<double>(*op.inference_microseconds->sum);
    if (*op.times_called > 0) {
      ++votes_for_runs[*op.inference_microseconds->count / *op.times_called];
    }
  }

  // 0 when no op tells.
  std::int64_t runs() const {
    std::int64_t winner = 0;
    std::size_t most = 0;
    for (const auto& [candidate, votes] : votes_for_runs) {
      if (votes <= most) continue;
      winner = candidate;
      most = votes;
    }
    return winner;
  }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: total_time PROFILE\n";
    return 2;
  }
  std::ifstream file(argv[1], std::ios::binary);
  char buffer[4096];
  profwire::GrowingArena arena;

  std::map<std::int32_t, Subgraph> subgraphs;
  const auto add = [&](const tfl::OpProfileData& op, const tfl::SubGraphProfilingData& parent) {
    Subgraph& subgraph = subgraphs[*parent.subgraph_index];
    subgraph.name = *parent.subgraph_name;
    subgraph.add(op);
  };
  const auto status = profwire::scan<RuntimeOps>(profwire::source_from(file), buffer, arena, add);
  if (!status.ok()) {
    std::cerr << argv[1] << ": " << status << '\n';
    return 1;
  }

  // A WHILE or IF op includes the subgraphs that it calls, so the total is subgraph 0 alone.
  const Subgraph& entry = subgraphs[0];
  const auto runs = static_cast<double>(entry.runs());
  if (runs <= 0) {
    std::cerr << argv[1] << ": subgraph 0 has no op that tells the number of runs\n";
    return 1;
  }
  std::cout << std::fixed << std::setprecision(2);
  std::cout << "total: " << entry.microseconds / runs << " us per run\n";
  for (const auto& [index, subgraph] : subgraphs) {
    if (index == 0) continue;
    std::cout << "  of which " << subgraph.name << ": " << subgraph.microseconds / runs << " us\n";
  }
  return 0;
}
