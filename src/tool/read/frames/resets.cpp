#include "tool/read/frames/resets.hpp"

#include <optional>

#include "tool/read/console/failure.hpp"

namespace profwire::tool {

std::size_t ResetTracker::next(const Dump& dump) {
  if (const std::optional<DumpHeader> header = dump.header()) {
    if (previous_id_ != dump.id() && header->runs <= previous_runs_) {
      last_reset_line_ = previous_line_;
    }
    previous_line_ = dump.first_log_line();
    previous_id_ = dump.id();
    previous_runs_ = header->runs;
  }
  return last_reset_line_;
}

void doubt_failed_op(std::size_t failure, std::size_t last_reset_line, Doubts& doubts) {
  if (failure <= last_reset_line) return;
  doubts.push_back(failed_op_text(failure) +
                   "; if the recorder was reset since, cut the log after that line");
}

}  // namespace profwire::tool
