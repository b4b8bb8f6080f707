// Which of a section's rows a report shows, and how it adds them up: --filter, --by and --depth.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

struct Selection {
  Grouping by = Grouping::op;
  std::size_t depth = 1;  // of scopes
  std::optional<std::string_view> filter;
  bool filters_by_type = true;  // as well as by name

  static Selection of(const ReportOptions& options, Grouping by) {
    return {by, options.depth.value_or(1), options.filter};
  }

  bool keeps(const Row& row) const;
};

// `*` stands for any text and `?` for one character. All else is itself, as TFLite's names are
// full of brackets.
bool matches_glob(std::string_view pattern, std::string_view text);

// Groups are in the order of their first rows. The names of scopes go into `texts`.
std::vector<Row> select_rows(const Profile& profile, const Section& section,
                             const Selection& selection, TextStore& texts);

// What the filter keeps inside the ops of the run, or of the other signatures, as `counts` says.
double kept_in_breakdowns(const Profile& profile, Accounting accounting, const Selection& selection,
                          Metric metric);

}  // namespace profwire::tool::report
