// Times several contenders side by side, so that whatever disturbs the machine disturbs them alike.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ctime>
#include <functional>
#include <vector>

namespace profwire::bench {

using Work = std::function<void()>;

struct Timing {
  double seconds = 0;  // the median, for one call
  double spread = 0;   // the interquartile range as a share of the median
};

inline Timing timing_of(std::vector<double> seconds) {
  std::sort(seconds.begin(), seconds.end());
  const std::size_t count = seconds.size();
  const double median = seconds[count / 2];
  return {median, (seconds[count * 3 / 4] - seconds[count / 4]) / median};
}

inline double megabytes_per_second(std::size_t bytes, double seconds) {
  return static_cast<double>(bytes) / 1e6 / seconds;
}

// CPU time, which leaves out the moments when another process has the core.
inline double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

inline double seconds_per_call(const Work& contender, std::size_t calls) {
  const double start = cpu_seconds();
  for (std::size_t i = 0; i < calls; ++i) contender();
  return (cpu_seconds() - start) / static_cast<double>(calls);
}

// In each round every contender gets one turn of as many calls as fill 5 ms. An untimed call warms
// it first, unless one call fills the turn.
inline std::vector<Timing> time_interleaved(const std::vector<Work>& contenders,
                                            std::size_t rounds) {
  constexpr double turn_seconds = 0.005;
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
  std::vector<Timing> timings(samples.size());
  std::transform(samples.begin(), samples.end(), timings.begin(), timing_of);
  return timings;
}

}  // namespace profwire::bench
