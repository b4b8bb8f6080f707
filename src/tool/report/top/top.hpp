// The ranking that top makes of a profile's rows, costliest first, and the functions that print it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tool/common/input.hpp"
#include "tool/common/output.hpp"
#include "tool/report/commands.hpp"
#include "tool/report/model/selection.hpp"
#include "tool/report/print/units.hpp"

namespace profwire::tool::report {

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
  std::optional<std::size_t> row_limit;  // the value of -n
  FollowState* series;                   // null without --follow
  // The run comes first, followed by each breakdown in which the filter keeps a row.
  std::vector<RankedSection> sections = {};
  std::optional<StatsOfTotals> totals = {};  // set if the profile is a mean
  TextStore texts = {};
};

void write_top_table(const Ranking& ranking, Output& output);
void write_top_csv(const Ranking& ranking, Output& output);
void write_top_json(const Ranking& ranking, Output& output);

// Prints the reports of tfprof's advisor.
// Pre: the input holds AdviceProtos.
void write_advice(const Input& input, ReportFormat format, Output& output);

// Prints the latency and memory of a whole model.
// Pre: the input holds one BenchmarkResult, and the profile was read from it.
void write_result_summary(const Input& input, const Profile& profile, ReportFormat format,
                          Output& output);

}  // namespace profwire::tool::report
