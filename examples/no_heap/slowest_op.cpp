// Names the slowest op of a TFLite profile that comes on standard input. It uses no heap, no
// exceptions and no C++ library, so a C compiler's driver can link it:
//
//   cc -std=c++17 -Os -fno-exceptions -Iinclude examples/no_heap/slowest_op.cpp -o slowest_op
#include <cstdio>

#include <profwire/profwire.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace tfl = profwire::tflite_profiling;

int main() {
  static unsigned char input[16384];
  const std::size_t size = std::fread(input, 1, sizeof input, stdin);
  if (std::feof(stdin) == 0) {
    static_cast<void>(std::fputs("the input is unreadable, or too large for the buffer\n", stderr));
    return 1;
  }

  profwire::FixedArena<32768> arena;
  tfl::BenchmarkProfilingData profile;
  const profwire::Status status = profwire::decode({input, size}, profile, arena);
  if (!status.ok()) {
    static_cast<void>(std::fprintf(stderr, "byte %zu: %s\n", status.offset(), status.message()));
    return 1;
  }

  profwire::Str slowest;
  long long longest = -1;
  for (const auto& subgraph : profile.runtime_profile->subgraph_profiles) {
    for (const auto& op : subgraph.per_op_profiles) {
      if (*op.inference_microseconds->avg <= longest) continue;
      longest = *op.inference_microseconds->avg;
      slowest = *op.node_type;
    }
  }
  if (longest < 0) {
    static_cast<void>(std::fputs("the profile has no ops\n", stderr));
    return 1;
  }
  std::printf("%.*s: %lld us a call\n", static_cast<int>(slowest.size()), slowest.data(), longest);
  return 0;
}
