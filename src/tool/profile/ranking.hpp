// The ranking that top makes of a profile's rows, costliest first.
#pragma once

#include <optional>
#include <vector>

#include "tool/profile/selection.hpp"
#include "tool/profile/units.hpp"

namespace profwire::tool {

struct RankedRow {
  const Row* row;
  double share;             // its share of the total, from 0 to 1
  double cumulative_share;  // the share of this row and all before it
};

struct RankedSection {
  const Section* section;
  double total;               // the sum of all rows, whatever the filter
  double kept_total;          // the sum of the rows that the filter keeps
  std::vector<Row> selected;  // the filtered and grouped rows, which `rows` points into
  std::vector<RankedRow> rows;
};

// How much the total varies between the measurements that a profile is the mean of.
struct StatsOfTotals {
  double min;
  double max;
  double stddev;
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
