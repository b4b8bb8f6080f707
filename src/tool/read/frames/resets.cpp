#include "tool/read/frames/resets.hpp"

#include "tool/profile/same_model.hpp"
#include "tool/read/console/failure.hpp"

namespace profwire::tool {

void ResetTracker::check(const Dump& dump, std::size_t failure, Profile& profile) {
  // This bounds the memory of a live console, and can only add doubts.
  if (by_name_.size() > most_models) by_name_.clear();
  LastDump& last = by_name_[std::string(profile.model_name)];
  const bool was_reset = last.id != dump.id() && profile.runs <= last.runs;
  last = {was_reset ? last.line : last.reset_line, dump.first_log_line(), dump.id(), profile.runs};
  if (failure <= last.reset_line) return;
  profile.doubts.push_back(failed_op_text(failure) +
                           "; if the recorder was reset since, cut the log after that line");
}

std::string unreported_failure_text(std::size_t failure) {
  return "an op failed at " + log_line(failure) + ", after the last dump";
}

}  // namespace profwire::tool
