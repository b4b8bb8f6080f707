// Figures and their names, in words and as keys.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

inline constexpr std::string_view no_runs_text = "no runs recorded";

inline std::string shown_name(std::string_view name) {
  return std::string(name.empty() ? "(unnamed)" : name);
}

// As the flags spell them.
std::string_view metric_name(Metric metric);
std::string_view grouping_name(Grouping by);

// A metric, and what it is counted in.
struct Unit {
  Metric metric = Metric::time;
  bool time_is_ticks = false;

  bool is_ticks() const { return metric == Metric::time && time_is_ticks; }

  // "time_us" and "total_us", or "flops" and "total_flops".
  std::string_view row_key() const;
  std::string_view total_key() const;
  // Ends the other keys that hold such a figure: "us", as in "change_us".
  std::string_view key_suffix() const;
  std::string_view heading() const;

  // For a column that heading() stands over: three digits, and the unit padded to one width.
  std::string cell(double figure) const;
  // For a sentence: "14.554 ms", "1,204 ticks", "25.557 M parameters".
  std::string phrase(double figure, int digits = 5) const;
  // "14,553.8 µs"; empty where that would add nothing to phrase().
  std::string in_full(double figure) const;
};

// "1,204", or "1.2e+19" where the digits would be too many to read.
std::string grouped(double value, int decimals = 0);
// The same without trailing zeros.
std::string grouped_up_to(double value, int decimals);
// 0.125 is "12.5%".
std::string percent(double share);
// "1 op", "1,204 ops".
std::string counted(std::uint64_t count, std::string_view noun);

inline double share_of(double part, double whole) { return whole > 0 ? part / whole : 0; }

// "subgraph", for programs.
std::string_view role_name(Role role);
// "Subgraph while_body", and how it relates to the run.
std::string breakdown_title(const Section& section);
std::string_view breakdown_remark(Role role);

// "65 ops · 20 runs · TFLite".
std::string describe_profile(const Profile& profile);

}  // namespace profwire::tool::report
