#include "tool/profile/gates.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/wording.hpp"

namespace profwire::tool {
namespace {

// An op below this percentage of the total, or of what --filter keeps, may grow by chance. So
// --fail-op-above judges it only together with others.
constexpr double min_gated_op_percent = 1;

bool has_gated_total(const ComparedSection& compared) {
  return compared.section->has_a_total_of_its_own() ||
         (compared.old_section != nullptr && compared.old_section->has_a_total_of_its_own());
}

// The ops of a breakdown that the old profile lacks are not judged, since its profiling may merely
// have been switched on.
bool has_gated_ops(const ComparedSection& compared) {
  return has_gated_total(compared) ||
         (compared.old_section != nullptr && !compared.section->is_initialization());
}

std::string name_of_total(const Section& section) {
  if (section.name == arena_name) return "the arena";
  return section.role == Role::run ? "the total" : "the subgraph " + std::string(section.name);
}

// TFLite's own rows have the layer in their names.
std::string name_of_op(const Row& row) {
  if (contains(row.name, row.layer_name())) return shown_name(row.name);
  return shown_name(row.name) + " " + detail::quoted_excerpt(row.layer_name());
}

// Rows that include a warm-up can hide a change in the measured runs, or show one that they lack.
bool whole_runs_replace_total(const Comparison& comparison) {
  const auto& before = comparison.old_profile.whole_run;
  const auto& after = comparison.new_profile.whole_run;
  if (comparison.new_profile.has_only_whole_runs) return comparison.whole_run.has_value();
  return comparison.whole_run && before && after && !comparison.selection.filter &&
         (before->rows_include_warmup || after->rows_include_warmup) &&
         !before->is_of_some_inputs && !after->is_of_some_inputs;
}

// Growth of exactly the limit must pass, though neither may be exact in binary floating point.
bool exceeds(const Change& change, double limit_percent) {
  return 100 * change.amount() > (limit_percent + 1e-9) * change.before.value_or(0);
}

// The change of one op, or the sum of those of several.
struct OpsChange {
  Change sum{0, 0};
  double best_case = 0;  // the new time if every call were as quick as the quickest
  std::size_t op_count = 0;

  OpsChange& add(const Change& change, Metric metric) {
    ++op_count;
    *sum.before += change.before.value_or(0);
    *sum.after += change.after.value_or(0);
    sum.noise = combined_stddev(sum.noise, change.noise);
    if (change.new_row == nullptr || metric != Metric::time) return *this;
    best_case += change.new_row->call_times.min.value_or(0) * change.new_row->calls.value_or(0);
    return *this;
  }

  // A few slow calls swell the deviation as much as the mean, however slow they are. So growth does
  // not count as noise if it is tenfold, or if even the best case is over the limit.
  bool is_over(double limit_percent) const {
    const bool is_noise = sum.is_noise() && *sum.after < 10 * *sum.before &&
                          !exceeds({sum.before, best_case}, limit_percent);
    return exceeds(sum, limit_percent) && !is_noise;
  }

  bool has_doubled() const { return exceeds(sum, 99); }
};

// Whether the new profile looks truncated: its ops are only the start or the end of the old ones,
// and its file has nothing to show that it is complete. A model can really lose a cheap op at
// either end, so the missing ops must make up more than `limit_percent` of the old total.
bool seems_cut_short(const Profile& before, const Profile& after, double limit_percent) {
  const std::vector<Row>& old_rows = before.run().rows;
  const std::vector<Row>& new_rows = after.run().rows;
  if (new_rows.size() >= old_rows.size()) return false;
  const double old_total = before.run().total(Metric::time);
  const auto lacks_much_if_aligned_at = [&](const Row* old_row) {
    double kept = 0;
    for (const Row& row : new_rows) {
      if (row.type != old_row->type) return false;
      kept += (old_row++)->figures[Metric::time];
    }
    return 100 * (old_total - kept) > limit_percent * old_total;
  };
  // Several runs leave the end open only where the file lacks the name that follows the ops. That
  // is a sign of a cut only if the old file has one.
  const bool may_lack_its_end =
      after.may_lack_its_end && (after.runs == 1 || !before.model_name.empty());
  return (may_lack_its_end && lacks_much_if_aligned_at(old_rows.data())) ||
         (after.may_lack_its_start &&
          lacks_much_if_aligned_at(old_rows.data() + old_rows.size() - new_rows.size()));
}

}  // namespace

ExitStatus GrowthGates::refuse(const NamedProfile& named, const std::string& reason) const {
  const std::string flag = asked_.fail_above_percent ? "--fail-above" : "--fail-op-above";
  const std::string subject(model_.empty() ? "it" : model_);
  return diagnostics_.error(named.file, flag + " cannot judge " + subject + ": " + reason);
}

ExitStatus GrowthGates::check_profiles() const {
  for (const NamedProfile& named : {before_, after_}) {
    const std::string reason = reason_not_to_judge(*named.profile);
    if (!reason.empty()) return refuse(named, reason);
  }
  return ExitStatus::done;
}

ExitStatus GrowthGates::check_metric(Metric metric, bool was_asked) const {
  const bool old_has_time = before_.profile->run().has_metric[Metric::time];
  if (!was_asked && old_has_time != after_.profile->run().has_metric[Metric::time]) {
    return refuse(old_has_time ? after_ : before_,
                  "it has no times and the other profile has; --metric gates on another figure");
  }
  for (const NamedProfile& named : {before_, after_}) {
    const std::string unusable = unusable_figures_text(*named.profile, metric);
    if (!unusable.empty()) return refuse(named, unusable);
  }
  return ExitStatus::done;
}

bool GrowthGates::passes(const std::string& name, const Change& change, const Unit& unit,
                         bool is_op) const {
  const double limit =
      (is_op ? asked_.fail_op_above_percent : asked_.fail_above_percent).value_or(0);
  if (!exceeds(change, limit)) return true;
  const std::optional<double> growth = change.percent();
  std::string text = name + (change.before ? "" : " is new, and so") + " grew by ";
  text += growth ? with_commas_trimmed(*growth, 3) + "%" : unit.phrase(change.amount());
  text += is_op ? ", and --fail-op-above allows " : ", and --fail-above allows ";
  text += with_commas_trimmed(limit, 6) + "%";
  if (!change.calls_text().empty()) text += "; its calls in a run went " + change.calls_text();
  diagnostics_.error(model_, text);
  return false;
}

// Judges the run and each other signature separately, noise or not. A filter may keep an op but not
// the op that it runs inside, so with a filter the breakdowns are judged too.
bool GrowthGates::totals_pass(const Comparison& comparison) const {
  const std::string part =
      asked_.filter ? "what matches " + detail::quoted_excerpt(*asked_.filter) + " in " : "";
  bool all_pass = true;
  for (const ComparedSection& compared : comparison.sections) {
    const Section& section = *compared.section;
    if (section.role == Role::run && whole_runs_replace_total(comparison)) continue;
    const bool has_total = has_gated_total(compared);
    const bool is_gated = has_gated_ops(compared) || section.is_inside_other_ops();
    if (!has_total && !(asked_.filter && is_gated)) continue;
    const std::string name =
        has_total ? name_of_total(section) : "a breakdown (" + breakdown_title(section) + ")";
    all_pass &= passes(part + name, compared.kept, comparison.unit, false);
  }
  if (!comparison.whole_run || asked_.filter) return all_pass;
  return passes("the whole run", *comparison.whole_run, comparison.unit, false) && all_pass;
}

// Small ops are added up by type. Among hundreds of them some are over any limit by chance, but few
// double, so those that did are added up too. Noise is no excuse for doubling: it then only means
// that the runs are too few to judge.
ExitStatus GrowthGates::judge_ops(const Comparison& comparison) const {
  const double limit = asked_.fail_op_above_percent.value_or(0);
  const Metric metric = comparison.unit.metric;
  const std::string noun = comparison.selection.by == Grouping::type ? "the type " : "the op ";
  bool all_pass = true;
  bool is_unsure = false;
  for (const ComparedSection& compared : comparison.sections) {
    if (!has_gated_ops(compared)) continue;
    const Section& section = *compared.section;
    const bool is_in_total = section.accounting() == Accounting::in_the_total;
    const double total = (is_in_total ? comparison.sections[0] : compared).kept.after.value_or(0);
    const auto is_small = [total](std::optional<double> figure) {
      return 100 * figure.value_or(0) < min_gated_op_percent * total;
    };
    const auto where = section.role == Role::run ? "" : " (" + breakdown_title(section) + ")";
    const auto check = [&](const std::string& name, const OpsChange& ops, const Change& shown) {
      if (ops.is_over(limit)) {
        all_pass &= passes(name + where, shown, comparison.unit, true);
      } else if (ops.has_doubled() && exceeds(ops.sum, limit)) {
        is_unsure = true;
        const char* const reason = ": it at least doubled, yet within its noise; measure more runs";
        diagnostics_.error(model_, ("--fail-op-above cannot judge " + name).append(where) + reason);
      }
    };
    std::map<std::string_view, OpsChange> small_by_type;
    OpsChange doubled;
    for (const Change& change : compared.changes) {
      const OpsChange op = OpsChange().add(change, metric);
      if (is_small(std::max(change.before, change.after))) {
        small_by_type[change.row().type].add(change, metric);
        if (op.is_over(limit) && op.has_doubled()) doubled.add(change, metric);
      } else {
        check(noun + name_of_op(change.row()), op, change);
      }
    }
    for (const auto& [type, ops] : small_by_type) {
      if (is_small(ops.sum.after)) continue;
      const std::string name = counted(ops.op_count, "small op") + " of the type ";
      check("the sum of " + name + shown_name(type), ops, ops.sum);
    }
    if (!all_pass || is_small(doubled.sum.amount())) continue;
    std::string name = counted(doubled.op_count, "small op") + " that each doubled";
    all_pass = passes("the sum of the " + name.append(where), doubled.sum, comparison.unit, true);
  }
  if (!all_pass) return ExitStatus::over_threshold;
  return is_unsure ? ExitStatus::failed : ExitStatus::done;
}

ExitStatus GrowthGates::judge(const Comparison& comparison) const {
  const Profile& before = *before_.profile;
  const Profile& after = *after_.profile;
  const bool total_is_over = asked_.fail_above_percent && !totals_pass(comparison);
  ExitStatus ops = ExitStatus::done;
  if (asked_.fail_op_above_percent && after.has_only_whole_runs) {
    ops = diagnostics_.error(model_, "--fail-op-above cannot judge a dump that has no ops");
  } else if (asked_.fail_op_above_percent) {
    // Single ops are judged whatever --by says, or types if a profile has nothing else.
    Selection selection = comparison.selection;
    const bool lacks_ops = before.run().has_only_types() || after.run().has_only_types();
    selection.by = lacks_ops ? Grouping::type : Grouping::op;
    ops = selection.by == comparison.selection.by
              ? judge_ops(comparison)
              : judge_ops(compare(before, after, comparison.unit, selection));
  }
  if (total_is_over) return ExitStatus::over_threshold;
  if (ops != ExitStatus::done) return ops;
  const std::string missing = what_is_missing(comparison);
  return missing.empty() ? ExitStatus::done : refuse(after_, missing);
}

// Says what the new profile lacks and the old one has, which cannot be seen in the new one alone.
std::string GrowthGates::what_is_missing(const Comparison& comparison) const {
  const Profile& before = *before_.profile;
  const Profile& after = *after_.profile;
  // A build of TFLite Micro that reports no ops has no stage with any, and its total is right.
  const auto is_a_stage = [](const Section& section) { return section.role == Role::stage; };
  const bool needs_stages = asked_.fail_op_above_percent || has_any(after.sections, is_a_stage);
  bool has_a_match = !asked_.filter;
  for (const ComparedSection& compared : comparison.sections) {
    const Section& section = *compared.section;
    const std::optional<double> total = compared.total.after;
    has_a_match |= compared.kept.after && has_gated_ops(compared);
    if (needs_stages && is_a_stage(section) && !total) {
      return "the ops of the stage " + detail::quoted_excerpt(section.name) +
             " are missing from it";
    }
    if (!has_gated_total(compared) || compared.total.before.value_or(0) == 0) continue;
    if (!total) return name_of_total(section) + " is missing from it";
    if (*total == 0 && comparison.unit.metric == Metric::time) {
      return name_of_total(section) + " is zero, as if no clock ran";
    }
  }
  if (!has_a_match) return "no op of its run matches " + detail::quoted_excerpt(*asked_.filter);
  // A message or a file of benchmark_model's has no room for the whole run, so it has not lost it.
  if (before.whole_run && !after.whole_run && before.timed_by == TimedBy::device &&
      after.timed_by != TimedBy::unknown) {
    return "the whole run's time is missing from it";
  }
  const double limit = asked_.fail_above_percent.value_or(min_gated_op_percent);
  if (!seems_cut_short(before, after, limit)) return {};
  return std::string("its ops are only a part of the old profile's, as if it were cut off") +
         (after.runs == 1 ? "; if the others are gone, log two runs" : "");
}

}  // namespace profwire::tool
