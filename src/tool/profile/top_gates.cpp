#include "tool/profile/top_gates.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/numbers.hpp"
#include "tool/profile/selection.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/profile/units.hpp"
#include "tool/profile/warnings.hpp"

namespace profwire::tool {
namespace {

constexpr std::string_view budget_flag = "--budget";
constexpr std::string_view deadline_flag = "--deadline";
constexpr std::string_view arena_flag = "--arena-budget";

// A time of exactly the limit must pass, though neither may be exact in binary floating point.
constexpr double relative_tolerance = 1e-12;

// A producer's rounding can put the slowest run a little below the mean run. Up to 1% and one
// microsecond or tick is put down to that; more than that is a contradiction in the file.
constexpr double rounding_factor = 0.99;
constexpr double rounding_units = 1;

// Converts one of the profile's times to the limit's unit. The result is empty if that needs a tick
// rate and none is known.
std::optional<double> in_unit_of(TimeLimit limit, const Profile& profile, double time) {
  if (limit.is_ticks == profile.in_ticks) return time;
  if (profile.tick_hz == 0) return std::nullopt;
  if (limit.is_ticks) return time * static_cast<double>(profile.tick_hz) / 1e6;
  return ticks_to_microseconds(time, profile.tick_hz);
}

std::string reason_not_to_judge_time(const Profile& profile) {
  if (!profile.run().has_metric[Metric::time]) return "it has no times";
  if (std::string text = unusable_figures_text(profile, Metric::time); !text.empty()) return text;
  return profile.run().total(Metric::time) == 0 ? "the total is zero, as if no clock ran" : "";
}

struct JudgedTime {
  std::string lead_in;  // the message up to the time, such as "the mean run took "
  double time;
  bool is_upper_bound = false;
};

// What the filter keeps of a section, with each op counted once.
struct KeptOps {
  std::vector<Row> rows;  // its own, and those in its stages unless the whole stage is kept
  bool is_all = true;
  std::set<const Section*> stages;
};

KeptOps kept_ops_of(const Profile& profile, const Section& section, const Selection& selection) {
  KeptOps kept;
  std::vector<StagedRow> rows;
  if (section.role == Role::run) {
    rows = rows_with_stages(profile);
  } else {
    for (const Row& row : section.rows) rows.push_back({&row});
  }
  std::vector<bool> is_counted;
  for (const auto& [row, parent, stage] : rows) {
    if (stage != nullptr) kept.stages.insert(stage);
    const bool is_in_its_stage = parent && is_counted[*parent];
    is_counted.push_back(is_in_its_stage || selection.keeps(*row));
    kept.is_all &= is_counted.back();
    if (!is_counted.back() || is_in_its_stage) continue;
    Row& added = kept.rows.emplace_back(*row);
    // Nothing says how often the slowest run had an op that only some calls of its stage have.
    const bool follows_its_stage =
        parent && rows[*parent].row->is_stage && row->calls == rows[*parent].row->calls;
    if (parent && !row->is_stage && !follows_its_stage) added.max_per_run.reset();
  }
  return kept;
}

std::string find_time_of_ops(const Profile& profile, const ReportOptions& asked, bool is_deadline,
                             const Section& section, const KeptOps& kept, double in_breakdowns,
                             std::vector<JudgedTime>& times) {
  const std::vector<Row>& rows = kept.rows;
  if (kept.is_all) in_breakdowns = 0;
  if (rows.empty() && in_breakdowns == 0) return {};

  const bool is_the_run = section.role == Role::run;
  std::string subject = is_deadline ? "the slowest run" : "the mean run";
  if (!is_the_run) subject.append(" of the subgraph ").append(section.name);
  if (asked.filter) {
    subject += ", in the ops that match " + detail::quoted_excerpt(*asked.filter) + ",";
  }

  const double mean = total_of(rows, Metric::time);
  if (!is_deadline) {
    // An op and one inside it may both match, and would be counted twice. The sum is therefore only
    // an upper bound, and so is the section's total.
    const double bound = std::min(mean + in_breakdowns, section.total(Metric::time));
    times.push_back(
        in_breakdowns == 0
            ? JudgedTime{subject + " took ", mean}
            : JudgedTime{subject + " with those in its breakdowns, took at most ", bound});
    return {};
  }
  if (in_breakdowns != 0) {
    return "some ops that match are inside others, and nothing says how often they ran in the "
           "slowest run; --budget judges the mean";
  }
  const std::optional<SlowestRun> slowest =
      kept.is_all ? section.slowest_run : slowest_run_of(rows, is_the_run ? profile.runs : 0);
  if (!slowest && profile.has_uneven_stages) {
    return "its runs do not call the stages equally often, so only end_run() tells the slowest, "
           "and only of all ops; --budget judges the mean";
  }
  if (!slowest) {
    return "it has neither " + subject + " nor each op's slowest call; --budget judges the mean";
  }
  if (!slowest->is_upper_bound && slowest->time < rounding_factor * mean - rounding_units) {
    return "its slowest run is quicker than its mean run, so one of them is wrong";
  }
  subject +=
      slowest->is_upper_bound
          ? " is not known, so the sum of each op's slowest call stands in as an upper bound: "
          : " took ";
  times.push_back({subject, std::max(slowest->time, mean), slowest->is_upper_bound});
  return {};
}

// Returns why the gate cannot judge the profile, or an empty string if it can.
std::string find_times(const Profile& profile, const ReportOptions& asked, bool is_deadline,
                       std::vector<JudgedTime>& times) {
  if (std::string reason = why_filter_falls_short(profile, asked.filter); !reason.empty())
    return reason;
  // Whole runs include the time between ops, so they are judged where they are known.
  const WholeRun* const whole = profile.whole_run && !asked.filter ? &*profile.whole_run : nullptr;
  if (whole != nullptr && !is_deadline) times.push_back({"the mean whole run took ", whole->mean});
  if (whole != nullptr && is_deadline) {
    if (!whole->max) return "the console lacks the count= line, which has its slowest whole run";
    times.push_back({"the slowest whole run took ", std::max(whole->mean, *whole->max)});
  }

  const Selection selection = Selection::of(asked, Grouping::op);
  const double in_others =
      kept_in_breakdowns(profile, Accounting::beside_the_total, selection, Metric::time);
  for (const Section& section : profile.sections) {
    const bool is_the_run = section.role == Role::run;
    if (!section.has_a_total_of_its_own() || (is_the_run && whole != nullptr)) continue;
    const KeptOps kept = kept_ops_of(profile, section, selection);
    const double in_breakdowns = is_the_run ? kept_in_breakdowns(profile,
                                                                 Accounting::in_the_total,
                                                                 selection,
                                                                 Metric::time,
                                                                 kept.stages)
                                            : in_others;
    std::string reason =
        find_time_of_ops(profile, asked, is_deadline, section, kept, in_breakdowns, times);
    if (!reason.empty()) return reason;
  }
  if (!times.empty()) return {};
  return "no op of the run matches " + detail::quoted_excerpt(asked.filter.value_or(""));
}

}  // namespace

void TopGates::judge(const std::string& name, const Profile& profile) {
  if (!are_set()) return;
  if (const std::string reason = reason_not_to_judge(profile); !reason.empty()) {
    return refuse(name, reason);
  }
  judge_arena(name, profile.arena_bytes);
  if (!asked_.budget && !asked_.deadline) return;
  if (const std::string reason = reason_not_to_judge_time(profile); !reason.empty()) {
    return refuse(name, reason);
  }
  if (asked_.budget) judge(name, profile, budget_flag, *asked_.budget);
  if (asked_.deadline) judge(name, profile, deadline_flag, *asked_.deadline);
  if (profile.runs == 1 && profile.may_lack_its_end) {
    warning_ = {name,
                "nothing in a log of one run shows that all its ops are there; two runs would"};
  }
}

void TopGates::judge(const std::string& name, const Profile& profile, std::string_view flag,
                     TimeLimit limit) {
  std::vector<JudgedTime> times;
  std::string reason;
  if (in_unit_of(limit, profile, 0)) {
    reason = find_times(profile, asked_, flag == deadline_flag, times);
  } else {
    reason = profile.in_ticks
                 ? "its times are ticks; give the limit in ticks, or the rate with --tick-hz"
                 : "the limit is in ticks, and it has no tick rate";
  }
  if (!reason.empty()) {
    return refusals_.push_back({name, std::string(flag) + " cannot judge it: " + reason});
  }
  const Unit unit{Metric::time, limit.is_ticks};
  for (const JudgedTime& judged : times) {
    const double time = in_unit_of(limit, profile, judged.time).value_or(0);
    if (time > limit.amount * (1 + relative_tolerance)) {
      // Show more digits if the time and the limit would otherwise look the same.
      const int digits = unit.phrase(time) == unit.phrase(limit.amount) ? 9 : 5;
      failures_.push_back({name,
                           judged.lead_in + unit.phrase(time, digits) + ", which is " +
                               unit.phrase(time - limit.amount) + " over the " + std::string(flag) +
                               " of " + unit.phrase(limit.amount, digits)});
    } else if (judged.is_upper_bound) {
      note_ = {name, judged.lead_in + unit.phrase(time) + ", which meets the --deadline"};
    }
  }
}

void TopGates::judge_arena(const std::string& name, std::optional<std::uint64_t> bytes) {
  if (!asked_.arena_budget) return;
  const std::uint64_t limit = *asked_.arena_budget;
  if (!bytes) {
    refusals_.push_back(
        {name, std::string(arena_flag) + " cannot judge it: " + std::string(no_arena_text)});
  } else if (*bytes > limit) {
    const auto text = [](std::uint64_t size) {
      return with_commas(static_cast<double>(size)) + " B";
    };
    failures_.push_back({name,
                         "the arena takes " + text(*bytes) + ", which is " + text(*bytes - limit) +
                             " over the " + std::string(arena_flag) + " of " + text(limit)});
  }
}

void TopGates::refuse(const std::string& name, const std::string& reason) {
  if (!are_set()) return;
  const std::string flag(asked_.budget ? budget_flag
                                       : (asked_.deadline ? deadline_flag : arena_flag));
  refusals_.push_back({name, flag + " cannot judge it: " + reason});
}

ExitStatus TopGates::status() const {
  if (!failures_.empty()) return ExitStatus::over_threshold;
  return refusals_.empty() ? ExitStatus::done : ExitStatus::failed;
}

ExitStatus TopGates::print(Diagnostics& diagnostics) const {
  for (const auto& [name, text] : refusals_) diagnostics.error(name, text);
  for (const auto& [name, text] : failures_) diagnostics.error(name, text);
  if (status() != ExitStatus::done) return status();
  if (!note_.text.empty()) diagnostics.note(note_.name, note_.text);
  if (!warning_.text.empty()) diagnostics.warning(warning_.name, warning_.text);
  return ExitStatus::done;
}

}  // namespace profwire::tool
