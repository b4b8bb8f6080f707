// x
#pragma once

#include <cstddef>
#include <cstdint>

#include "tool/common/doubts.hpp"
#include "tool/logs/frames/dump.hpp"

namespace profwire::tool::logs {

// Follows a log's dumps in their order, to tell since when each one's recorder has counted. A reset
// shows where a dump differs from the one before it and has no more runs.
class ResetTracker {
 public:
  // The last log line that is known to come before the recorder's reset, or 0.
  std::size_t next(const Dump& dump);

 private:
  std::size_t last_reset_line_ = 0;
  std::size_t previous_line_ = 0;
  std::uint32_t previous_id_ = 0;
  std::uint64_t previous_runs_ = 0;
};

// The recorder cannot see that an op failed, and counts the run as if it were whole. `failure` is
// the last log line before the dump that says so, or 0.
void doubt_failed_op(std::size_t failure, std::size_t last_reset_line, Doubts& doubts);

}  // namespace profwire::tool::logs
