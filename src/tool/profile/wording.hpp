// The titles, notes and reasons for refusal that more than one report or command uses.
#pragma once

#include <string>
#include <string_view>

#include "tool/common/numbers.hpp"
#include "tool/io/diagnostics.hpp"
#include "tool/profile/profile.hpp"

namespace profwire::tool {

inline constexpr std::string_view no_runs_text = "no runs recorded";

inline std::string shown_name(std::string_view name) {
  return std::string(name.empty() ? "(unnamed)" : name);
}

inline std::string bytes_text(std::uint64_t size) {
  return with_commas(static_cast<double>(size)) + " B";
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

inline constexpr std::string_view no_arena_text =
    "it does not give the arena's size; call the recorder's set_arena_bytes(), or print "
    "\"arena_used_bytes N\" in a device's log, with N in plain digits";

// Says how many of the metric's figures were counted as 0. The text is empty if none were.
std::string unusable_figures_text(const Profile& profile, Metric metric);

void warn_of_no_match(const NamedProfile& named, std::string_view filter, Diagnostics& diagnostics);

// Returns why no gate may pass the profile, or an empty string if it has runs and no doubts.
std::string reason_not_to_judge(const Profile& profile);

// Call this for a format that holds only the run and its stages. `elsewhere` is a flag or a command
// that shows the breakdowns.
void note_breakdowns_left_out(const NamedProfile& named, std::string_view elsewhere,
                              Diagnostics& diagnostics);

}  // namespace profwire::tool
