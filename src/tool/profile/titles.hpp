// The names under which reports show a profile, its sections and its rows.
#pragma once

#include <string>
#include <string_view>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

inline constexpr std::string_view no_runs_text = "no runs recorded";

inline std::string shown_name(std::string_view name) {
  return std::string(name.empty() ? "(unnamed)" : name);
}

// Returns a title such as "Subgraph while_body".
std::string breakdown_title(const Section& section);

// Says how a breakdown stands to the total, as in "already in the total".
std::string breakdown_remark(const Section& section);

// Returns "ops cover only 16.7% of the whole run…", or an empty string if they cover nine tenths or
// the whole run is not known.
std::string partial_cover_text(const Profile& profile);

// Returns "2.657 M MACs · ", or an empty string if there are none or they are unknown.
std::string macs_text(std::optional<double> macs);

// Returns a summary such as "65 ops · 20 runs · TFLite".
std::string describe_profile(const Profile& profile);

}  // namespace profwire::tool
