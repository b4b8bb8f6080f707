// From an input to a profile, and to the figures in it that a command shows. Where a function here
// returns nothing, it has said why.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/common/diagnostics.hpp"
#include "tool/common/input.hpp"
#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

using Inputs = std::vector<const Input*>;

// For messages; empty where there are several.
std::string_view name_of(const Inputs& files);

// The result points into the files. Several files, dumps or messages are averaged. The doubts that
// reading adds to the files' own are printed here.
std::optional<Profile> read_profile(const Inputs& files, const ReportOptions& options,
                                    Diagnostics& diagnostics);

// The error for a profile that is_whole_model. `wanted_for` is a flag or a command.
std::string lacks_ops_text(std::string_view wanted_for);

struct NamedProfile {
  std::string_view file;
  const Profile* profile;
};

// What was asked for, or else the first that all the profiles carry. One with no rows fits any.
std::optional<Metric> choose_metric(const std::vector<NamedProfile>& profiles,
                                    std::optional<Metric> asked, Diagnostics& diagnostics);
std::optional<Grouping> choose_grouping(const std::vector<NamedProfile>& profiles,
                                        std::optional<Grouping> asked, Diagnostics& diagnostics);

// Empty when there are none.
std::string unusable_figures_text(const Profile& profile, Metric metric);

// Why no gate may pass it; empty if it is whole.
std::string reason_not_to_judge(const Profile& profile);

void warn_of_no_match(const NamedProfile& named, std::string_view filter, Diagnostics& diagnostics);

// For a result that holds the run alone. `elsewhere` is a flag or a command that shows them.
void note_breakdowns_left_out(const NamedProfile& named, std::string_view elsewhere,
                              Diagnostics& diagnostics);

}  // namespace profwire::tool::report
