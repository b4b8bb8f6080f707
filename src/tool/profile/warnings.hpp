// The notes, warnings and reasons for refusal that more than one command gives about a profile.
#pragma once

#include <string>
#include <string_view>

#include "tool/io/diagnostics.hpp"
#include "tool/profile/profile.hpp"

namespace profwire::tool {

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
