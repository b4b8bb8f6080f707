// top's gates: --budget limits the mean run, --deadline the slowest run, and --arena-budget the
// arena. Like diff's gates, they refuse to judge broken figures.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tool/io/diagnostics.hpp"
#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Collects the verdicts on any number of profiles, which are printed after the report.
class TopGates {
 public:
  explicit TopGates(const ReportOptions& asked) : asked_(asked) {}

  bool are_set() const { return asked_.budget || asked_.deadline || asked_.arena_budget; }

  // The run and each other signature are judged separately. With --filter, only their matching ops
  // count. `name` is that of the profile's file or dump. These do nothing unless a gate is set.
  void judge(const std::string& name, const Profile& profile);
  void judge_arena(const std::string& name, std::optional<std::uint64_t> bytes);
  void refuse(const std::string& name, const std::string& reason);

  std::size_t refusal_count() const { return refusals_.size(); }
  // A figure that is over its limit counts for more than one that could not be judged.
  ExitStatus status() const;
  // Prints an error for everything that failed, and returns status().
  ExitStatus print(Diagnostics& diagnostics) const;

 private:
  struct Remark {
    std::string name;
    std::string text;
  };

  void judge_time(const std::string& name, const Profile& profile, bool is_deadline);

  const ReportOptions& asked_;
  std::vector<Remark> failures_;
  std::vector<Remark> refusals_;
  // These two are the same for one profile after another, so only the last is kept.
  Remark note_;
  Remark warning_;
};

}  // namespace profwire::tool
