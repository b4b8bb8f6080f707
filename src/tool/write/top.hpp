// Prints what top shows.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "tool/io/output.hpp"
#include "tool/profile/ranking.hpp"

namespace profwire::tool {

// The state that `top --follow` keeps from one dump's report to the next.
struct FollowState {
  std::size_t dump = 0;         // the number of the current dump in the log
  bool is_first = true;         // true until a report has been printed
  std::string last_csv_header;  // the last CSV header, which is written again only if it changes
};

struct TopReport : Ranking {
  std::optional<std::size_t> row_limit;  // the value of -n
  FollowState* series;                   // null without --follow
};

void write_top_table(const TopReport& ranking, Output& output);
void write_top_csv(const TopReport& ranking, Output& output);
void write_top_json(const TopReport& ranking, Output& output);

// Pre: profile.advice is set.
void write_advice(const Profile& profile, ReportFormat format, Output& output);

// Prints the latency and memory of a whole model.
// Pre: profile.whole_model is set.
void write_result_summary(const Profile& profile, ReportFormat format, Output& output);

}  // namespace profwire::tool
