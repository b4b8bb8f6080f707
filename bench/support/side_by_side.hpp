// profwire beside one peer, as the end of a row in a Markdown table.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <vector>

#include "support/timing.hpp"

namespace profwire::bench {

// Prints four cells: our speed and theirs in MB/s, the ratio, and the larger spread.
inline void print_side_by_side(std::size_t bytes, std::size_t rounds, const Work& ours,
                               const Work& theirs) {
  const std::vector<Timing> times = time_interleaved({ours, theirs}, rounds);
  std::printf(" %.0f | %.0f | %.2f× | %.0f%% |\n",
              megabytes_per_second(bytes, times[0].seconds),
              megabytes_per_second(bytes, times[1].seconds),
              times[1].seconds / times[0].seconds,
              100 * std::max(times[0].spread, times[1].spread));
}

}  // namespace profwire::bench
