// Times several contenders side by side, so that whatever disturbs the machine disturbs them alike.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <vector>

namespace profwire::bench {

struct Timing {
  double seconds = 0;  // the median, for one call
  double spread = 0;   // the interquartile range as a share of the median
};

// CPU time, which leaves out the moments when another process has the core.
inline double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

// A benchmark whose results are wrong measures nothing.
inline void require(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "benchmark failed: %s\n", what);
  std::exit(1);
}

inline double seconds_per_call(const std::function<void()>& contender, std::size_t calls) {
  const double start = cpu_seconds();
  for (std::size_t i = 0; i < calls; ++i) contender();
  return (cpu_seconds() - start) / static_cast<double>(calls);
}

// In each round every contender gets one turn: an untimed call to warm it, then as many calls as
// fill `turn_seconds`.
inline std::vector<Timing> time_interleaved(const std::vector<std::function<void()>>& contenders,
                                            std::size_t rounds = 15, double turn_seconds = 0.005) {
  std::vector<std::size_t> calls;
  for (const auto& contender : contenders) {
    contender();
    calls.push_back(1);
    while (seconds_per_call(contender, calls.back()) * static_cast<double>(calls.back()) <
           turn_seconds) {
      calls.back() *= 2;
    }
  }
  std::vector<std::vector<double>> samples(contenders.size());
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      if (calls[i] > 1) contenders[i]();
      samples[i].push_back(seconds_per_call(contenders[i], calls[i]));
    }
  }
  std::vector<Timing> timings;
  for (auto& times : samples) {
    std::sort(times.begin(), times.end());
    const double median = times[rounds / 2];
    timings.push_back({median, (times[rounds * 3 / 4] - times[rounds / 4]) / median});
  }
  return timings;
}

}  // namespace profwire::bench
