#include "tool/profile/gates.hpp"

#include <algorithm>
#include <set>

#include "formats/common/phrases.hpp"
#include "tool/common/numbers.hpp"
#include "tool/profile/selection.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/units.hpp"
#include "tool/profile/wording.hpp"

namespace profwire::tool {
namespace {

struct JudgedTime {
  std::string lead_in;  // the message up to the time, such as "the mean run took "
  double time;
  bool is_upper_bound = false;
};

// What the filter keeps of a section, with each op counted once.
struct KeptOps {
  std::vector<Row> rows;  // its own, and those in its stages unless the whole stage is kept
  bool is_all = true;
  double in_breakdowns = 0;  // the time of those that are inside other ops
};

KeptOps kept_ops_of(const Profile& profile, const Section& section, const Selection& selection) {
  const std::vector<StagedRow> rows =
      section.role == Role::run ? rows_with_stages(profile) : without_stages(section.rows);
  KeptOps kept;
  std::set<const Section*> stages;
  std::vector<bool> is_counted;
  for (const auto& [row, parent, stage] : rows) {
    stages.insert(stage);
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
  if (kept.is_all || section.role != Role::run) return kept;
  kept.in_breakdowns =
      kept_in_breakdowns(profile, Accounting::in_the_total, selection, Metric::time, stages);
  return kept;
}

// This and the next return why the gate cannot judge the profile, or an empty string if it can.
std::string find_slowest_run(const Profile& profile, const Section& section, const KeptOps& kept,
                             const std::string& subject, std::vector<JudgedTime>& times) {
  const std::string cure = "; --budget judges the mean";
  if (kept.in_breakdowns != 0) {
    return "some ops that match are inside others, and nothing says how often they ran in the "
           "slowest run" +
           cure;
  }
  const std::uint64_t runs = section.role == Role::run ? profile.runs : 0;
  const auto slowest = kept.is_all ? section.slowest_run : slowest_run_of(kept.rows, runs);
  if (!slowest) return "it gives neither " + subject + " nor a bound on it" + cure;
  // Up to 1% and one microsecond or tick is put down to the producer's rounding.
  const double mean = total_of(kept.rows, Metric::time);
  if (!slowest->is_upper_bound && slowest->time < 0.99 * mean - 1) {
    return "its slowest run is quicker than its mean run, so one of them is wrong";
  }
  const char* const bound =
      " is not known, so the sum of each op's slowest call stands in as an upper bound: ";
  const char* const verb = slowest->is_upper_bound ? bound : " took ";
  times.push_back({subject + verb, std::max(slowest->time, mean), slowest->is_upper_bound});
  return {};
}

std::string find_times(const Profile& profile, const ReportOptions& asked, bool is_deadline,
                       std::vector<JudgedTime>& times) {
  if (std::string text = why_filter_falls_short(profile, asked.filter); !text.empty()) return text;
  // Whole runs include the time between ops, so they are judged where they are known.
  const WholeRun* const whole = profile.whole_run && !asked.filter ? &*profile.whole_run : nullptr;
  if (whole && !is_deadline) times.push_back({"the mean whole run took ", whole->mean});
  if (whole && is_deadline) {
    if (!whole->max) return "the console lacks the count= line, which has its slowest whole run";
    times.push_back({"the slowest whole run took ", std::max(whole->mean, *whole->max)});
  }
  const Selection selection = Selection::of(asked, Grouping::op);
  const std::string filter = detail::quoted_excerpt(asked.filter.value_or(""));
  const double in_others =
      kept_in_breakdowns(profile, Accounting::beside_the_total, selection, Metric::time);
  for (const Section& section : profile.sections) {
    const bool is_the_run = section.role == Role::run;
    if (!section.has_a_total_of_its_own() || (is_the_run && whole)) continue;
    KeptOps kept = kept_ops_of(profile, section, selection);
    if (!is_the_run && !kept.is_all) kept.in_breakdowns = in_others;
    if (kept.rows.empty() && kept.in_breakdowns == 0) continue;
    std::string subject = is_deadline ? "the slowest run" : "the mean run";
    if (!is_the_run) subject.append(" of the subgraph ").append(section.name);
    if (asked.filter) subject += ", in the ops that match " + filter + ",";
    const double mean = total_of(kept.rows, Metric::time);
    if (is_deadline) {
      std::string reason = find_slowest_run(profile, section, kept, subject, times);
      if (!reason.empty()) return reason;
    } else if (kept.in_breakdowns == 0) {
      times.push_back({subject + " took ", mean});
    } else {
      // An op and one inside it may both match, and would be counted twice. The sum is therefore
      // only an upper bound, and so is the section's total.
      times.push_back({subject + " with those in its breakdowns, took at most ",
                       std::min(mean + kept.in_breakdowns, section.total(Metric::time))});
    }
  }
  return times.empty() ? "no op of the run matches " + filter : "";
}

}  // namespace

void TopGates::judge(const std::string& name, const Profile& profile) {
  const std::string reason = reason_not_to_judge(profile);
  if (!reason.empty()) return refuse(name, reason);
  judge_arena(name, profile.arena_bytes);
  if (!asked_.budget && !asked_.deadline) return;
  const Section& run = profile.run();
  if (!run.has_metric[Metric::time]) return refuse(name, "it has no times");
  const std::string unusable = unusable_figures_text(profile, Metric::time);
  if (!unusable.empty()) return refuse(name, unusable);
  if (run.total(Metric::time) == 0) return refuse(name, "the total is zero, as if no clock ran");
  if (asked_.budget) judge_time(name, profile, false);
  if (asked_.deadline) judge_time(name, profile, true);
  if (profile.runs != 1 || !profile.may_lack_its_end) return;
  warning_ = {name, "nothing in a log of one run shows that all its ops are there; two runs would"};
}

void TopGates::judge_time(const std::string& name, const Profile& profile, bool is_deadline) {
  const TimeLimit limit = is_deadline ? *asked_.deadline : *asked_.budget;
  const std::string flag = is_deadline ? "--deadline" : "--budget";
  std::vector<JudgedTime> times;
  std::string reason = find_times(profile, asked_, is_deadline, times);
  if (limit.is_ticks != profile.in_ticks && profile.tick_hz == 0) {
    reason = profile.in_ticks
                 ? "its times are ticks; give the limit in ticks, or the rate with --tick-hz"
                 : "the limit is in ticks, and it has no tick rate";
  }
  if (!reason.empty()) return refusals_.push_back({name, flag + " cannot judge it: " + reason});
  const Unit unit{Metric::time, limit.is_ticks};
  for (auto [lead_in, time, is_upper_bound] : times) {
    if (limit.is_ticks && !profile.in_ticks)
      time = time * static_cast<double>(profile.tick_hz) / 1e6;
    if (!limit.is_ticks && profile.in_ticks) time = ticks_to_microseconds(time, profile.tick_hz);
    // A time of exactly the limit must pass, though neither may be exact in binary floating point.
    if (time > limit.amount * (1 + 1e-12)) {
      // Show more digits if the time and the limit would otherwise look the same.
      const int digits = unit.phrase(time) == unit.phrase(limit.amount) ? 9 : 5;
      lead_in += unit.phrase(time, digits) + ", which is " + unit.phrase(time - limit.amount) +
                 " over the " + flag + " of " + unit.phrase(limit.amount, digits);
      failures_.push_back({name, lead_in});
    } else if (is_upper_bound) {
      note_ = {name, lead_in + unit.phrase(time) + ", which meets the --deadline"};
    }
  }
}

void TopGates::judge_arena(const std::string& name, std::optional<std::uint64_t> bytes) {
  if (!asked_.arena_budget) return;
  const std::uint64_t limit = *asked_.arena_budget;
  if (!bytes) {
    refusals_.push_back({name, "--arena-budget cannot judge it: " + std::string(no_arena_text)});
  } else if (*bytes > limit) {
    const std::string over =
        bytes_text(*bytes - limit) + " over the --arena-budget of " + bytes_text(limit);
    failures_.push_back({name, "the arena takes " + bytes_text(*bytes) + ", which is " + over});
  }
}

void TopGates::refuse(const std::string& name, const std::string& reason) {
  const char* const flag =
      asked_.budget ? "--budget" : (asked_.deadline ? "--deadline" : "--arena-budget");
  if (are_set()) refusals_.push_back({name, flag + (" cannot judge it: " + reason)});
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
