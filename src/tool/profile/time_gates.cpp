#include "tool/profile/time_gates.hpp"

#include <algorithm>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/profile/selection.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/profile/units.hpp"
#include "tool/profile/warnings.hpp"

namespace profwire::tool {
namespace {

constexpr std::string_view budget_flag = "--budget";
constexpr std::string_view deadline_flag = "--deadline";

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

// For a mean of several inputs, returns text such as " (in b.log)". Otherwise it is empty.
std::string slowest_input_text(const Profile& profile) {
  return profile.slowest_input.empty() ? "" : " (in " + std::string(profile.slowest_input) + ")";
}

std::string reason_not_to_judge_time(const Profile& profile) {
  if (std::string reason = reason_not_to_judge(profile); !reason.empty()) return reason;
  if (!profile.run().has_metric[Metric::time]) return "it has no times";
  if (std::string text = unusable_figures_text(profile, Metric::time); !text.empty()) return text;
  return profile.run().total(Metric::time) == 0 ? "the total is zero, as if no clock ran" : "";
}

}  // namespace

bool TimeGates::prepare() {
  for (const auto& [flag, limit] :
       {std::pair(budget_flag, asked_.budget), std::pair(deadline_flag, asked_.deadline)}) {
    const std::string reason = limit ? add_checks(flag, *limit) : "";
    if (reason.empty()) continue;
    diagnostics_.error(named_.file, std::string(flag) + " cannot judge it: " + reason);
    return false;
  }
  return true;
}

std::string TimeGates::add_checks(std::string_view flag, TimeLimit limit) {
  const Profile& profile = *named_.profile;
  if (std::string reason = reason_not_to_judge_time(profile); !reason.empty()) return reason;
  if (!in_unit_of(limit, profile, 0)) {
    return profile.in_ticks
               ? "its times are ticks; give the limit in ticks, or the rate with --tick-hz"
               : "the limit is in ticks, and its times have no one tick rate";
  }
  std::vector<JudgedTime> times;
  if (std::string reason = find_times(flag == deadline_flag, times); !reason.empty()) return reason;
  if (times.empty()) return "no op of the run matches " + detail::quoted_excerpt(*asked_.filter);
  for (JudgedTime& judged : times) {
    judged.time = *in_unit_of(limit, profile, judged.time);
    checks_.push_back({flag, limit, std::move(judged)});
  }
  return {};
}

std::string TimeGates::find_times(bool is_deadline, std::vector<JudgedTime>& times) const {
  const Profile& profile = *named_.profile;
  // Whole runs include the time between ops, so they are judged where they are known. The sum of
  // the ops is judged as well if only some of the averaged inputs have them.
  bool has_all_whole_runs = false;
  if (const auto& whole = profile.whole_run; whole && !asked_.filter) {
    has_all_whole_runs = !whole->is_of_some_inputs;
    const std::string input = has_all_whole_runs ? slowest_input_text(profile) : "";
    times.push_back(is_deadline ? JudgedTime{"the slowest whole run" + input + " took ",
                                             std::max(whole->mean, whole->max)}
                                : JudgedTime{"the mean whole run took ", whole->mean});
  }

  const Selection selection = Selection::of(asked_, Grouping::op);
  const double in_run =
      kept_in_breakdowns(profile, Accounting::in_the_total, selection, Metric::time);
  const double in_others =
      kept_in_breakdowns(profile, Accounting::beside_the_total, selection, Metric::time);
  for (const Section& section : profile.sections) {
    const bool is_the_run = section.role == Role::run;
    if (!section.has_a_total_of_its_own() || (is_the_run && has_all_whole_runs)) continue;
    std::string reason =
        find_time_of_ops(is_deadline, section, is_the_run ? in_run : in_others, times);
    if (!reason.empty()) return reason;
  }
  return {};
}

std::string TimeGates::find_time_of_ops(bool is_deadline, const Section& section,
                                        double in_breakdowns,
                                        std::vector<JudgedTime>& times) const {
  const Profile& profile = *named_.profile;
  TextStore unused;
  const auto rows = select_rows(profile, section, Selection::of(asked_, Grouping::op), unused);
  const bool keeps_all = rows.size() == section.rows.size();
  if (keeps_all) in_breakdowns = 0;
  if (rows.empty() && in_breakdowns == 0) return {};

  const bool is_the_run = section.role == Role::run;
  std::string subject = is_deadline ? "the slowest run" : "the mean run";
  if (!is_the_run) subject.append(" of the subgraph ").append(section.name);
  if (asked_.filter) {
    subject += ", in the ops that match " + detail::quoted_excerpt(*asked_.filter) + ",";
  } else if (is_deadline && is_the_run && !profile.whole_run) {
    subject += slowest_input_text(profile);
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
      keeps_all ? section.slowest_run : slowest_run_of(rows, is_the_run ? profile.runs : 0);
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

ExitStatus TimeGates::judge() const {
  const Profile& profile = *named_.profile;
  ExitStatus status = ExitStatus::done;
  for (const auto& [flag, limit, judged] : checks_) {
    const Unit unit{Metric::time, limit.is_ticks};
    if (judged.time > limit.amount * (1 + relative_tolerance)) {
      // Show more digits if the time and the limit would otherwise look the same.
      const int digits = unit.phrase(judged.time) == unit.phrase(limit.amount) ? 9 : 5;
      diagnostics_.error(named_.file,
                         judged.lead_in + unit.phrase(judged.time, digits) + ", which is " +
                             unit.phrase(judged.time - limit.amount) + " over the " +
                             std::string(flag) + " of " + unit.phrase(limit.amount, digits));
      status = ExitStatus::over_threshold;
    } else if (judged.is_upper_bound) {
      diagnostics_.note(named_.file,
                        judged.lead_in + unit.phrase(judged.time) + ", which meets the --deadline");
    }
  }
  if (!checks_.empty() && status == ExitStatus::done && profile.runs == 1 &&
      profile.may_lack_its_end) {
    diagnostics_.warning(named_.file,
                         "nothing in a log of one run shows that all its ops are there; two runs "
                         "would");
  }
  return status;
}

}  // namespace profwire::tool
