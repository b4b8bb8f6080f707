// A harness that fails in the way that its input names, and a main that replays files as libFuzzer
// does. failures.sh runs it.
#include <profwire/fuzzing.hpp>  // first, so that preconditions are checked in an optimized build too

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>

#include "support/every_feature2.hpp"

PROFWIRE_FUZZ(every2::Part, part) {
  const profwire::Str how = *part.label;
  const volatile int zero = 0;
  if (how == "abort") std::abort();
  if (how == "exit") std::exit(7);
  if (how == "throw") throw std::runtime_error("thrown");
  if (how == "fault")
    *reinterpret_cast<volatile char*>(zero + 8) = 0;  // NOLINT(performance-no-int-to-ptr)
  if (how == "index") std::exit(how[how.size()] != 0 ? 0 : zero);
  if (how == "overflow" && *part.id + (INT32_MAX + zero) == 0) std::exit(0);
  if (how == "overrun" && *how.end() == 1) std::exit(0);
}

#ifndef WITH_LIBFUZZER
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    std::ifstream file(argv[i], std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(profwire::Bytes(bytes).data(), bytes.size());
  }
}
#endif
