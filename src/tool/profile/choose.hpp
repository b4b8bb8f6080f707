// Chooses the metric and the grouping of a report, from the flags and from what the profiles have.
// A profile with no rows fits any choice. An empty result means that an error has been printed.
#pragma once

#include <optional>
#include <vector>

#include "tool/io/diagnostics.hpp"
#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Without --metric, this takes the first of time, flops, params and memory that all the profiles
// have. It also warns of unusable figures in the chosen metric.
std::optional<Metric> choose_metric(const std::vector<NamedProfile>& profiles,
                                    std::optional<Metric> asked, Diagnostics& diagnostics);

// Without --by, this groups by op, unless a profile has only types and so cannot be shown or
// compared by op.
std::optional<Grouping> choose_grouping(const std::vector<NamedProfile>& profiles,
                                        std::optional<Grouping> asked, Diagnostics& diagnostics);

}  // namespace profwire::tool
