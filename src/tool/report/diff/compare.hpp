// What changed between two profiles, largest change first, and the ways to print it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "tool/common/output.hpp"
#include "tool/report/model/selection.hpp"
#include "tool/report/print/units.hpp"

namespace profwire::tool::report {

enum class ChangeStatus : std::uint8_t { grew, shrank, added, removed, unchanged };

// "slower" for time, and "larger" for the other metrics.
std::string_view status_name(ChangeStatus status, Metric metric);

struct Change {
  // Of the new row, if there is one.
  std::string_view name;
  std::string_view type;
  std::string_view old_name;

  std::optional<double> before;
  std::optional<double> after;
  std::optional<double> stddev;  // of the difference
  double best_case_after = 0;    // the new time, had each call been as quick as the quickest

  double amount() const { return after.value_or(0) - before.value_or(0); }
  // Nothing when there was nothing before, or is nothing after.
  std::optional<double> percent() const;
  ChangeStatus status() const;
  bool is_noise() const;
};

struct ComparedSection {
  const Section* section;      // the new one, if there is one
  const Section* old_section;  // or null
  Change total;
  Change kept;  // of the rows that the filter keeps; a side with none has no figure
  std::vector<Change> changes;
};

struct Comparison {
  const Profile& old_profile;
  const Profile& new_profile;
  Unit unit;
  Selection selection;
  // The run, and then the breakdowns that carry the metric, and in which the filter keeps a row.
  std::vector<ComparedSection> sections = {};
  std::optional<Change> whole_run = {};  // of its mean time, where both devices measured that
  TextStore texts = {};
};

Comparison compare(const Profile& old_profile, const Profile& new_profile, Unit unit,
                   const Selection& selection);

// `row_limit` is -n.
void write_diff_table(const Comparison& comparison, std::optional<std::size_t> row_limit,
                      Output& output);
void write_diff_csv(const Comparison& comparison, std::optional<std::size_t> row_limit,
                    Output& output);
void write_diff_json(const Comparison& comparison, std::optional<std::size_t> row_limit,
                     Output& output);

}  // namespace profwire::tool::report
