// Reads what benchmark_model says on its console around a report, each time that it is invoked:
//
//   STARTING!
//   Running benchmark for at least 1 iterations ...
//   count=1 curr=66                                                     the warm-up
//   Running benchmark for at least 20 iterations ...
//   count=20 first=579 curr=559 min=476 max=624 avg=552.75 std=46       the measured runs
//   Inference timings in us: Init: 1167, ..., Inference (avg): 552.75   the results
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/profile/profile.hpp"

namespace profwire::tool::benchmark {

// The figures of a line from its "count=" on, in microseconds. A table's Timings line has them too.
struct Timings {
  std::uint64_t count = 0;
  double mean = 0;
  double min = 0;
  double max = 0;
  double first = 0;
  bool is_bare = false;  // the line is only `count=1 curr=317`
};

// Returns nothing if the line is damaged or cut off.
std::optional<Timings> timings_of(std::string_view line);

struct LineSpan {
  std::size_t first = 0;
  std::size_t last = 0;
};

enum class Program : std::uint8_t { unknown, tflite, litert2 };

// A line number is 0 if there is no such line.
struct Invocation {
  LineSpan span;
  Program program = Program::unknown;
  bool profiles_ops = false;
  std::string graph;         // the path of its model, or empty
  BenchmarkFigures figures;  // it has a mean only if the measured runs are there
  std::size_t dropping_line = 0;
  std::size_t failure_line = 0;
  std::size_t unended_line = 0;  // the log's last line, if it stops at a digit
};

// The first starts before the text's first line, so that every line belongs to one.
std::vector<Invocation> find_invocations(std::string_view text);

}  // namespace profwire::tool::benchmark
