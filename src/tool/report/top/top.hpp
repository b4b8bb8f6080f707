// A profile's rows from the costliest down, and the ways to print them.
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
  double share;
  double cumulative_share;
};

struct RankedSection {
  const Section* section;
  double total;
  double kept_total;          // of the rows that the filter keeps
  std::vector<Row> selected;  // what `rows` point to
  std::vector<RankedRow> rows;
};

// Of the totals of the files, dumps or messages in a mean.
struct StatsOfTotals {
  double min;
  double max;
  double stddev;
};

struct Ranking {
  const Profile& profile;
  Unit unit;
  Selection selection;
  std::optional<std::size_t> row_limit;
  Series* series;  // or null
  // The run, and each breakdown in which the filter keeps a row.
  std::vector<RankedSection> sections = {};
  std::optional<StatsOfTotals> between = {};
  TextStore texts = {};
};

void write_top_table(const Ranking& ranking, Output& output);
void write_top_csv(const Ranking& ranking, Output& output);
void write_top_json(const Ranking& ranking, Output& output);

// Pre: the input holds AdviceProtos.
void write_advice(const Input& input, ReportFormat format, Output& output);

// Pre: the input holds one BenchmarkResult, and the profile was read from it.
void write_result_summary(const Input& input, const Profile& profile, ReportFormat format,
                          Output& output);

}  // namespace profwire::tool::report
