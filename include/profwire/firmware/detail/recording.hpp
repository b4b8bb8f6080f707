// All that a recorder has measured or been told, and so all that a dump is made from.
#pragma once

#include <profwire/firmware/detail/op_table.hpp>

namespace profwire::detail {

inline constexpr std::uint32_t microseconds_per_second = 1000000;

// The ticks from begin_run() to end_run(), over the runs that had both. A run of many ops may pass
// 2^32 ticks.
struct RunTimes {
  std::uint64_t sum = 0;
  std::uint64_t shortest = 0;
  std::uint64_t longest = 0;
  std::uint64_t mark = 0;  // the clock when the latest run began or ended
  std::uint32_t count = 0;
  enum class State : std::uint8_t { no_run, begun, ended } state = State::no_run;
  bool had_late_events = false;

  void begin(std::uint64_t now) {
    mark = now;
    state = State::begun;
  }

  // Pre: the state is `begun`.
  void end(std::uint64_t now) {
    const std::uint64_t ticks = now - mark;
    mark = now;
    state = State::ended;
    if (count == UINT32_MAX) return;
    if (count++ == 0 || ticks < shortest) shortest = ticks;
    if (ticks > longest) longest = ticks;
    sum += ticks;
  }
};

struct Recording {
  OpTable ops;
  std::uint32_t tick_hz;
  std::uint32_t counter_mask = 0;
  std::size_t arena_bytes = 0;  // 0 when it was not given
  std::uint64_t clock = 0;      // the counter at its last reading, widened
  RunTimes run_times = {};

  // Whether some event began or ended after its run's end. Only that moves the clock between runs.
  bool has_late_events() const {
    return run_times.had_late_events ||
           (run_times.state == RunTimes::State::ended && clock != run_times.mark);
  }

  // The longest call of any op, in percent of what can be measured: the counter's period or, with
  // events inside it, 2^32 ticks. Near 100, the counter is too narrow, or does not count as the
  // recorder was told.
  PROFWIRE_DETAIL_NOINLINE std::uint32_t span_percent() const {
    std::uint32_t longest = 0;  // as if the counter had 32 bits
    for (OpIndex at = 0; at != ops.size(); ++at) {
      std::uint32_t ticks = ops[at].sums.longest;
      if (ops[at].first_child == no_op && ticks <= counter_mask) {
        for (std::uint32_t unused = ~counter_mask; unused != 0; unused <<= 1U) ticks <<= 1U;
      }
      if (ticks > longest) longest = ticks;
    }
    return static_cast<std::uint32_t>(std::uint64_t{longest} * 100 >> 32U);
  }

  // Whether the message's times are other than the ticks, so that a dump has to add those.
  bool rounds_to_microseconds() const { return tick_hz != 0 && tick_hz != microseconds_per_second; }
};

}  // namespace profwire::detail
