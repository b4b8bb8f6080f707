// A profile's rows from the costliest down, and the ways to print them.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tool/common/input.hpp"
#include "tool/common/output.hpp"
#include "tool/report/model/profile.hpp"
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
  std::vector<Row> types;  // what `rows` point to, when they are grouped
  std::vector<RankedRow> rows;
};

struct Ranking {
  const Profile& profile;
  Unit unit;
  Grouping by;
  std::optional<std::size_t> row_limit;
  std::vector<RankedSection> sections;  // as in the profile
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
