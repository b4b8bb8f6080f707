// Finds the bug that is planted in loop_report.hpp. From the top of the checkout:
//
//   clang++ -std=c++17 -g -O1 -Iinclude examples/fuzzing/harness.cpp -fsanitize=fuzzer,address
//   ./a.out
#include <cstdlib>

#include <profwire/fuzzing.hpp>

#include "loop_report.hpp"

PROFWIRE_FUZZ(profwire::tflite_profiling::BenchmarkProfilingData, profile) {
  if (example::slowest_loop(profile) < 0) std::abort();
}
