// Prints what top and diff show.
#pragma once

#include <cstddef>
#include <string>

#include "tool/profile/compare.hpp"
#include "tool/write/listing.hpp"

namespace profwire::tool {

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

}  // namespace profwire::tool
