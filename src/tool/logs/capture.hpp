// What either kind of log yields.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "formats/common/phrases.hpp"

namespace profwire::tool::logs {

struct Capture {
  std::string error;
  std::vector<std::string> warnings;
  std::vector<std::string> notes;

  std::string payload;  // an encoded BenchmarkProfilingData
  std::uint64_t runs = 0;
  std::uint64_t dropped_events = 0;
  std::uint64_t tick_hz = 0;     // 0 when the payload holds ticks
  bool lost_later_dump = false;  // a newer dump came broken, so this one may be stale
  bool has_positions = true;     // false when each row stands for all ops with its tag

  // A long, noisy log can have thousands of faults of one kind; the last few are enough.
  void warn_of(std::vector<std::string> faults, const char* kind) {
    constexpr std::size_t most = 5;
    const std::size_t untold = faults.size() > most ? faults.size() - most : 0;
    if (untold != 0) {
      warnings.push_back(std::to_string(faults.size()) + " " + kind + "; the last are:");
    }
    for (std::size_t i = untold; i < faults.size(); ++i) warnings.push_back(std::move(faults[i]));
  }
};

// For a --dump beyond the `count` that the log holds.
inline std::string no_such_dump(std::uint64_t number, std::size_t count, const char* noun) {
  return "there is no dump " + std::to_string(number) + ": the log holds " +
         detail::counted(count, noun);
}

}  // namespace profwire::tool::logs
