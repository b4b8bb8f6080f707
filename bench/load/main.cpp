// Loads one file and saves it, once. Prints the CPU seconds of each, and by how many KiB the load
// raised the process's peak memory.
// usage: PROGRAM MODE TYPE FILE OUTPUT
#include <cstdio>
#include <fstream>
#include <string>

#include "load/subject.hpp"
#include "support/require.hpp"
#include "support/timing.hpp"

namespace profwire::bench {
namespace {

// Not from getrusage, whose peak starts at the parent's.
long peak_kib() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  long kib = 0;
  require(static_cast<bool>(status >> kib), "the peak memory can be read");
  return kib;
}

}  // namespace
}  // namespace profwire::bench

int main(int argc, char** argv) {
  using namespace profwire::bench;
  require(argc == 5, "the arguments are MODE TYPE FILE OUTPUT");
  const Subject subject = subject_for(argv[2], argv[1]);
  const long before = peak_kib();
  const double load = seconds_per_call([&] { subject.load(argv[3]); }, 1);
  const long growth = peak_kib() - before;
  const double save = seconds_per_call([&] { subject.save(argv[4]); }, 1);
  std::printf("%.6f %.6f %ld\n", load, save, growth);
}
