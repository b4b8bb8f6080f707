// A recorder's state: everything that it has measured or been told, from which a profile is
// written.
#pragma once

#include <profwire/firmware/detail/op_tree.hpp>

namespace profwire::detail {

inline constexpr std::uint32_t microseconds_per_second = 1000000;

// Statistics of the ticks from begin_run() to end_run(), over the runs that called both. They have
// 64 bits, because a run of many ops may pass 2^32 ticks.
struct RunTimes {
  std::uint64_t sum = 0;
  std::uint64_t shortest = 0;
  std::uint64_t longest = 0;
  std::uint64_t last_boundary = 0;  // the clock when the latest run began or ended
  std::uint32_t count = 0;
  enum class State : std::uint8_t { no_run, begun, ended } state = State::no_run;
  bool had_late_events = false;  // after an earlier run; see Recording::has_late_events
  bool has_mixed_rates = false;  // the counter's rate changed after something was recorded

  void begin(std::uint64_t now) {
    last_boundary = now;
    state = State::begun;
  }

  // Pre: the state is `begun`.
  void end(std::uint64_t now) {
    const std::uint64_t ticks = now - last_boundary;
    last_boundary = now;
    state = State::ended;
    if (count == UINT32_MAX) return;
    if (count++ == 0 || ticks < shortest) shortest = ticks;
    if (ticks > longest) longest = ticks;
    sum += ticks;
  }
};

struct Recording {
  OpTree ops;
  std::uint32_t tick_hz;
  std::uint32_t counter_mask = 0;
  std::size_t arena_bytes = 0;  // 0 when it was not given
  std::uint64_t clock = 0;      // the last reading of the counter, extended to 64 bits
  RunTimes run_times = {};

  // Whether any event began or ended after end_run() and before the next begin_run(). Only such an
  // event reads the counter in that interval, so it shows as a clock that has moved on.
  bool has_late_events() const {
    return run_times.had_late_events ||
           (run_times.state == RunTimes::State::ended && clock != run_times.last_boundary);
  }

  // The rate at which all the ticks were counted, or 0 if there is none.
  std::uint32_t known_hz() const { return run_times.has_mixed_rates ? 0 : tick_hz; }
};

}  // namespace profwire::detail
