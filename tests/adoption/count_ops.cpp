// Reads a real profile with no heap, and prints the version and how many ops a run has.
#include <stdio.h>

#ifdef SINGLE_HEADER
#include <profwire_single.hpp>
#else
#include <profwire/profwire.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#endif

int main() {
  static char input[65536];
  static profwire::FixedArena<65536> arena;
  const std::size_t size = fread(input, 1, sizeof input, stdin);
  profwire::tflite_profiling::BenchmarkProfilingData profile;
  if (!profwire::decode(profwire::Bytes(input, size), profile, arena).ok()) return 1;
  std::size_t ops = 0;
  for (const auto& graph : profile.runtime_profile->subgraph_profiles) {
    ops += graph.per_op_profiles.size();
  }
  printf("%s %d.%d.%d %zu\n",
         PROFWIRE_VERSION_STRING,
         PROFWIRE_VERSION_MAJOR,
         PROFWIRE_VERSION_MINOR,
         PROFWIRE_VERSION_PATCH,
         ops);
}
