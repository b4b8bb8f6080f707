// The comparison that diff makes of two profiles, largest change first.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/profile/selection.hpp"

namespace profwire::tool {

// How one row, or one total, differs between the two profiles.
struct Change {
  std::optional<double> before;       // empty if the row was added
  std::optional<double> after;        // empty if the row was removed
  std::optional<double> stddev = {};  // of the difference
  std::optional<double> noise = {};   // how far the two means may differ by chance
  // Null for a total, and on the side that lacks the row.
  const Row* old_row = nullptr;
  const Row* new_row = nullptr;

  // The row that gives the name and the type. Pre: this is not a total.
  const Row& row() const { return new_row != nullptr ? *new_row : *old_row; }
  double amount() const { return after.value_or(0) - before.value_or(0); }
  bool is_unchanged() const { return before == after; }
  // Whether the figure changed, but by no more than `noise`.
  bool is_noise() const { return before && after && amount() != 0 && std::fabs(amount()) <= noise; }
  // This is empty if the row was added or removed, or if it grew from zero.
  std::optional<double> percent() const;
  // "added", "removed", "unchanged", and "slower" or "faster" for time, else "larger" or "smaller".
  std::string_view status(Metric metric) const;
  // The new layer's size over the old one's, if the models give both. The size is its MACs, or for
  // a type that has none, the elements of its tensors.
  std::optional<double> size_ratio() const;
  // What accounts for most of a change in time: "size", "calls" or "speed"; empty with no size.
  std::string_view cause() const;
  // Such as "8.75 → 14.5", or empty unless the calls in a run differ.
  std::string calls_text() const;
};

struct ComparedSection {
  const Section* section;          // the new section, or the old one if it was removed
  const Section* old_section;      // null if the section was added
  std::vector<Row> old_rows = {};  // what the changes point into
  std::vector<Row> new_rows = {};
  Change total = {};
  // The sum of the rows that the filter keeps. A side on which it keeps none has no figure.
  Change kept = {};
  std::vector<Change> changes = {};
};

struct Comparison {
  const Profile& old_profile;
  const Profile& new_profile;
  Unit unit;
  Selection selection;
  // The run, and then each breakdown that has the metric and in which the filter keeps a row.
  std::vector<ComparedSection> sections = {};
  std::optional<Change> whole_run = {};  // if both profiles have it
  TextStore texts = {};
};

Comparison compare(const Profile& old_profile, const Profile& new_profile, Unit unit,
                   const Selection& selection);

}  // namespace profwire::tool
