// Applies --metric, --by, --filter and --depth, which say which of a section's rows a report shows
// and how they are grouped, and ranks those rows for top.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tool/io/diagnostics.hpp"
#include "tool/profile/profile.hpp"
#include "tool/profile/units.hpp"

namespace profwire::tool {

// For these two, a profile with no rows fits any choice, and an empty result means that an error
// has been printed.
// Without --metric, this takes the first of time, flops, params and memory that all the profiles
// have. It also warns of unusable figures in the chosen metric.
std::optional<Metric> choose_metric(const std::vector<NamedProfile>& profiles,
                                    std::optional<Metric> asked, Diagnostics& diagnostics);

// Without --by, this groups by op, unless a profile has only types and so cannot be shown or
// compared by op.
std::optional<Grouping> choose_grouping(const std::vector<NamedProfile>& profiles,
                                        std::optional<Grouping> asked, Diagnostics& diagnostics);

struct Selection {
  Grouping by = Grouping::op;
  std::size_t depth = 1;  // how many levels make a scope
  std::optional<std::string_view> filter;
  bool filters_by_type = true;  // whether the filter may match a type as well as a name

  static Selection of(const ReportOptions& options, Grouping by) {
    return {by, options.depth.value_or(1), options.filter};
  }

  bool keeps(const Row& row) const;
};

// Whether `pattern` matches all of `text`. `*` stands for any text and `?` for one UTF-8 character.
// There are no character classes, because TFLite's names are full of brackets.
bool matches_glob(std::string_view pattern, std::string_view text);

// Returns why the rows that the filter keeps may not be all that it means, or an empty string.
std::string why_filter_falls_short(const Profile& profile,
                                   const std::optional<std::string>& filter);

// Returns the rows that the filter keeps, grouped as the selection says. Groups are in the order of
// their first rows. The names of scopes are stored in `texts`.
std::vector<Row> select_rows(const Profile& profile, const Section& section,
                             const Selection& selection, TextStore& texts);

// Adds up the rows that the filter keeps among the ops that ran inside other ops. Those are the ops
// inside the run for Accounting::in_the_total, and inside other signatures for
// Accounting::beside_the_total.
double kept_in_breakdowns(const Profile& profile, Accounting accounting, const Selection& selection,
                          Metric metric, const std::set<const Section*>& except = {});

struct RankedSection {
  const Section* section;
  double total;                                // the sum of all rows, whatever the filter
  double kept_total;                           // the sum of the rows that the filter keeps
  std::vector<Row> rows;                       // filtered and grouped, the costliest first
  std::vector<double> cumulative_shares = {};  // of each row and all before it, from 0 to 1
};

// How much the total varies between the measurements that a profile is the mean of.
struct StatsOfTotals {
  double min, max, stddev;
};

struct Ranking {
  const Profile& profile;
  Unit unit;
  Selection selection;
  // The run comes first, followed by each breakdown in which the filter keeps a row.
  std::vector<RankedSection> sections = {};
  std::optional<StatsOfTotals> totals = {};  // set if the profile is a mean
  TextStore texts = {};
};

Ranking rank(const Profile& profile, Unit unit, const Selection& selection);

}  // namespace profwire::tool
