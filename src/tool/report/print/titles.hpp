// What reports call a profile, its sections and its rows.
#pragma once

#include <string>
#include <string_view>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

inline constexpr std::string_view no_runs_text = "no runs recorded";

inline std::string shown_name(std::string_view name) {
  return std::string(name.empty() ? "(unnamed)" : name);
}

// "subgraph", for programs.
std::string_view role_name(Role role);
// "Subgraph while_body", and how it relates to the run.
std::string breakdown_title(const Section& section);
std::string_view breakdown_remark(Role role);

// "65 ops · 20 runs · TFLite".
std::string describe_profile(const Profile& profile);

}  // namespace profwire::tool::report
