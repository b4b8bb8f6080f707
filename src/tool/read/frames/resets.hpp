// Works out whether a failed op spoils a dump. A recorder goes on counting from dump to dump, so a
// failed run is in every later dump until the recorder is reset.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "tool/profile/profile.hpp"
#include "tool/read/frames/dump.hpp"

namespace profwire::tool {

// A dump shows a reset if it differs from the one before it of the same model's name, and has no
// more runs.
class ResetTracker {
 public:
  // Adds a doubt if an op failed since the last reset, because the recorder counts that run as if
  // it were whole. `failure` is the last log line before the dump that reports a failed op, or 0.
  // Call this for each dump that gave a profile, in order.
  void check(const Dump& dump, std::size_t failure, Profile& profile);

 private:
  struct LastDump {
    std::size_t reset_line = 0;  // the last line that is known to come before the latest reset
    std::size_t line = 0;
    std::uint32_t id = 0;
    std::uint64_t runs = 0;
  };
  std::map<std::string, LastDump> by_name_;
};

// The doubt about an op that failed after the last dump began.
std::string unreported_failure_text(std::size_t failure);

}  // namespace profwire::tool
