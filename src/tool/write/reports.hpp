// Prints what top and diff show.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/compare.hpp"
#include "tool/profile/wording.hpp"
#include "tool/write/records.hpp"
#include "tool/write/table.hpp"

namespace profwire::tool {

using RowLimit = std::optional<std::size_t>;  // the value of -n

// The state that `top --follow` keeps from one dump's report to the next.
struct FollowState {
  std::size_t dump = 0;         // the number of the current dump in the log
  bool is_first = true;         // true until a report has been printed
  std::string last_csv_header;  // the last CSV header, which is written again only if it changes
};

struct TopReport : Ranking {
  RowLimit row_limit;
  FollowState* series;  // null without --follow
};

void write_top_table(const TopReport& top, Output& output);
void write_top_csv(const TopReport& top, Output& output);
void write_top_json(const TopReport& top, Output& output);

void write_diff_table(const Comparison& comparison, RowLimit row_limit, Output& output);
void write_diff_csv(const Comparison& comparison, RowLimit row_limit, Output& output);
void write_diff_json(const Comparison& comparison, RowLimit row_limit, Output& output);

// Pre: profile.advice is set.
void write_advice(const Profile& profile, ReportFormat format, Output& output);

// Pre: profile.whole_model is set.
void write_result_summary(const Profile& profile, ReportFormat format, Output& output);

// The rest is what these reports have in common.

inline std::size_t within(RowLimit limit, std::size_t count) {
  return std::min(count, limit.value_or(count));
}

// These limits keep a table to about a screenful when -n is not given. A stage holds the ops that a
// run would otherwise have.
inline constexpr std::size_t breakdowns_in_a_table = 8;
inline std::size_t usual_row_count(const Section& section) {
  return section.role == Role::run || section.role == Role::stage ? 20 : 5;
}

inline void add_breakdowns_left_out(std::size_t count, std::size_t limit, TextTable& table) {
  if (count <= limit) return;
  table.add_line("");
  table.add_line(counted(count - limit, "more breakdown") + "; see --format json", Style::dim);
}

void add_models_left_out(const Profile& profile, JsonWriter& json);

inline Column name_column(Grouping by) {
  return {by == Grouping::op ? "OP" : (by == Grouping::type ? "TYPE" : "SCOPE"),
          Column::Kind::name};
}

// TFLite names a row after its layer, which then has a column of its own. So this is "CONV_2D:3"
// for any producer.
inline std::string op_cell(const Row& row) {
  if (row.work.layer == nullptr || row.type.empty()) return shown_name(row.name);
  return std::string(row.type).append(":").append(split_index(row.name).index);
}

// A TYPE column adds nothing to "Delegate/CONV_2D:4", "net___4___Conv" or "AllocateTensors/0".
inline bool name_hides_type(const Row& row) {
  const std::string name = op_cell(row);
  const std::string_view stem = split_index(name).stem;
  return name != row.type && !starts_with(stem, row.type) && !ends_with(stem, row.type);
}

inline std::string shape_text(const Shape& shape, const char* separator) {
  std::string text;
  for (const auto size : shape) text.append(text.empty() ? "" : separator) += std::to_string(size);
  return text;
}

}  // namespace profwire::tool
