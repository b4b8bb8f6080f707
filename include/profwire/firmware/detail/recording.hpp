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
  std::uint64_t started = 0;
  std::uint32_t count = 0;
  bool is_open = false;

  void begin(std::uint64_t now) {
    started = now;
    is_open = true;
  }

  void end(std::uint64_t now) {
    if (!is_open || count == UINT32_MAX) return;
    is_open = false;
    const std::uint64_t ticks = now - started;
    if (count++ == 0 || ticks < shortest) shortest = ticks;
    if (ticks > longest) longest = ticks;
    sum += ticks;
  }
};

struct Recording {
  OpTable ops;
  std::uint32_t tick_hz;
  std::size_t arena_bytes = 0;  // 0 when it was not given
  RunTimes run_times = {};

  // Whether the message's times are other than the ticks, so that a dump has to add those.
  bool rounds_to_microseconds() const { return tick_hz != 0 && tick_hz != microseconds_per_second; }
};

}  // namespace profwire::detail
