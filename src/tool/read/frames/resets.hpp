// Works out whether a failed op spoils a dump. A recorder goes on counting from dump to dump, so a
// failed run is in every later dump until the recorder is reset.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tool/profile/doubts.hpp"
#include "tool/read/frames/dump.hpp"

namespace profwire::tool {

// Detects resets. A dump shows one if it differs from the dump before it and has no more runs.
class ResetTracker {
 public:
  // Call this for each dump, in order. Returns the last log line that is known to come before the
  // latest reset, or 0.
  std::size_t next(const Dump& dump);

 private:
  std::size_t last_reset_line_ = 0;
  std::size_t previous_line_ = 0;
  std::uint32_t previous_id_ = 0;
  std::uint64_t previous_runs_ = 0;
};

// Adds a doubt if an op failed since the last reset, because the recorder counts that run as if it
// were whole. `failure` is the last log line before the dump that reports a failed op, or 0.
void doubt_failed_op(std::size_t failure, std::size_t last_reset_line, Doubts& doubts);

}  // namespace profwire::tool
