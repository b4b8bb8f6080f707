#include "tool/profile/growth_gates.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "formats/common/phrases.hpp"
#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/titles.hpp"
#include "tool/profile/warnings.hpp"

namespace profwire::tool {
namespace {

constexpr std::string_view total_flag = "--fail-above";
constexpr std::string_view op_flag = "--fail-op-above";

// An op below this percentage of the total may grow by chance, so --fail-op-above judges it only
// together with others.
constexpr double min_gated_op_percent = 1;
// Among hundreds of small ops some are over any limit by chance, but few double.
constexpr double nearly_doubled_percent = 99;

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
std::string layer_text(const Change& change) {
  const Layer* const layer = change.new_row != nullptr ? change.new_row->work.layer : nullptr;
  if (layer == nullptr || contains(change.name, layer->first_name())) return {};
  return " " + detail::quoted_excerpt(layer->first_name());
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
bool exceeds(const Change& total, double limit_percent) {
  constexpr double tolerance_percent = 1e-9;
  return 100 * total.amount() > (limit_percent + tolerance_percent) * total.before.value_or(0);
}

// A few slow calls swell the deviation as much as the mean, however slow they are. So a change does
// not count as noise if it is tenfold, or if the op would be over the limit even with every call as
// quick as its quickest.
bool is_within_noise(const Change& change, double limit_percent) {
  return change.is_noise() && change.after < 10 * change.before.value_or(0) &&
         !exceeds({{}, {}, {}, change.before, change.best_case_after, {}}, limit_percent);
}

// The changes of several ops, added up.
struct JointChange {
  Change sum{{}, {}, {}, 0, 0, {}};
  std::size_t op_count = 0;

  void add(const Change& change) {
    ++op_count;
    sum.before = sum.before.value_or(0) + change.before.value_or(0);
    sum.after = sum.after.value_or(0) + change.after.value_or(0);
    sum.best_case_after += change.best_case_after;
    sum.noise = combined_stddev(sum.noise, change.noise);
  }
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
  const std::string flag(asked_.fail_above_percent ? total_flag : op_flag);
  return diagnostics_.error(named.file,
                            flag + " cannot judge " + std::string(model_.empty() ? "it" : model_) +
                                ": " + reason);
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
                         std::string_view flag, double limit_percent) const {
  if (!exceeds(change, limit_percent)) return true;
  const std::optional<double> growth = change.percent();
  const std::string calls = change.calls_text();
  const std::string by =
      growth ? with_commas_trimmed(*growth, 3) + "%" : unit.phrase(change.amount());
  diagnostics_.error(model_,
                     name + (change.before ? "" : " is new, and so") + " grew by " + by + ", and " +
                         std::string(flag) + " allows " + with_commas_trimmed(limit_percent, 6) +
                         "%" + (calls.empty() ? "" : "; its calls in a run went " + calls));
  return false;
}

// Judges the run and each other signature separately. A filter may keep an op but not the op that
// it runs inside, so with a filter the breakdowns are judged too.
bool GrowthGates::totals_pass(const Comparison& comparison) const {
  const auto total_passes = [&](const std::string& name, const Change& change) {
    return passes(name, change, comparison.unit, total_flag, *asked_.fail_above_percent);
  };
  const std::string part =
      asked_.filter ? "what matches " + detail::quoted_excerpt(*asked_.filter) + " in " : "";
  bool all_pass = true;
  for (const ComparedSection& compared : comparison.sections) {
    if (compared.section->role == Role::run && whole_runs_replace_total(comparison)) continue;
    if (has_gated_total(compared)) {
      all_pass &= total_passes(part + name_of_total(*compared.section), compared.kept);
    } else if (asked_.filter &&
               (has_gated_ops(compared) || compared.section->is_inside_other_ops())) {
      all_pass &= total_passes(part + "a breakdown (" + breakdown_title(*compared.section) + ")",
                               compared.kept);
    }
  }
  if (comparison.whole_run && !asked_.filter) {
    all_pass &= total_passes("the whole run", *comparison.whole_run);
  }
  return all_pass;
}

// Judges single ops whatever --by says, or types if a profile has nothing else.
bool GrowthGates::ops_pass(const Comparison& shown) const {
  const Profile& before = *before_.profile;
  const Profile& after = *after_.profile;
  const bool lacks_ops = before.run().has_only_types() || after.run().has_only_types();
  const Grouping by = lacks_ops ? Grouping::type : Grouping::op;
  std::optional<Comparison> regrouped;
  if (shown.selection.by != by) {
    Selection selection = shown.selection;
    selection.by = by;
    regrouped.emplace(compare(before, after, shown.unit, selection));
  }
  const Comparison& comparison = regrouped ? *regrouped : shown;

  bool all_pass = true;
  for (const ComparedSection& compared : comparison.sections) {
    if (!has_gated_ops(compared)) continue;
    const Section& section = *compared.section;
    const bool is_in_total = role_spec(section.role).accounting == Accounting::in_the_total;
    const double total = (is_in_total ? comparison.sections[0] : compared).total.after.value_or(0);
    const std::string where =
        section.role == Role::run ? "" : " (" + breakdown_title(section) + ")";
    const double limit = asked_.fail_op_above_percent.value_or(0);
    const auto is_small = [total](std::optional<double> figure) {
      return 100 * figure.value_or(0) < min_gated_op_percent * total;
    };
    const auto is_over = [limit](const Change& change) {
      return exceeds(change, limit) && !is_within_noise(change, limit);
    };
    const auto fail = [&](const std::string& name, const Change& change) {
      all_pass &= passes(name + where, change, comparison.unit, op_flag, limit);
    };
    std::map<std::string_view, JointChange> small_by_type;
    JointChange doubled;
    for (const Change& change : compared.changes) {
      if (is_small(std::max(change.before, change.after))) {
        small_by_type[change.type].add(change);
        if (is_over(change) && exceeds(change, nearly_doubled_percent)) doubled.add(change);
      } else if (is_over(change)) {
        fail((lacks_ops ? "the type " : "the op ") + shown_name(change.name) + layer_text(change),
             change);
      }
    }
    for (const auto& [type, joint] : small_by_type) {
      if (is_small(joint.sum.after) || !is_over(joint.sum)) continue;
      fail("the sum of " + counted(joint.op_count, "small op") + " of the type " + shown_name(type),
           joint.sum);
    }
    // Others of their types may have hidden these.
    if (all_pass && !is_small(doubled.sum.amount())) {
      fail("the sum of the " + counted(doubled.op_count, "small op") + " that each doubled",
           doubled.sum);
    }
  }
  return all_pass;
}

ExitStatus GrowthGates::judge(const Comparison& comparison) const {
  bool all_pass = !asked_.fail_above_percent || totals_pass(comparison);
  const bool lacks_ops = after_.profile->has_only_whole_runs;
  if (asked_.fail_op_above_percent && !lacks_ops) all_pass &= ops_pass(comparison);
  if (!all_pass) return ExitStatus::over_threshold;
  if (!asked_.fail_op_above_percent || !lacks_ops) return check_nothing_is_missing(comparison);
  return diagnostics_.error(model_, std::string(op_flag) + " cannot judge a dump that has no ops");
}

// Refuses a new profile that lacks something the old one has. Such a loss cannot be seen in the new
// profile alone.
ExitStatus GrowthGates::check_nothing_is_missing(const Comparison& comparison) const {
  for (const ComparedSection& compared : comparison.sections) {
    const Change& total = compared.total;
    if (!has_gated_total(compared) || total.before.value_or(0) == 0) continue;
    if (!total.after) {
      return refuse(after_, name_of_total(*compared.section) + " is missing from it");
    }
    if (*total.after == 0 && comparison.unit.metric == Metric::time) {
      return refuse(after_, name_of_total(*compared.section) + " is zero, as if no clock ran");
    }
  }
  // A build of TFLite Micro that reports no ops has no stage with any, and its total is still
  // right.
  const auto is_a_stage = [](const Section& section) { return section.role == Role::stage; };
  const auto& new_sections = after_.profile->sections;
  const bool needs_stages = asked_.fail_op_above_percent ||
                            std::any_of(new_sections.begin(), new_sections.end(), is_a_stage);
  for (const ComparedSection& compared : comparison.sections) {
    if (!needs_stages || !is_a_stage(*compared.section) || compared.total.after) continue;
    return refuse(after_,
                  "the ops of the stage " + detail::quoted_excerpt(compared.section->name) +
                      " are missing from it");
  }
  const auto has_a_match = [](const ComparedSection& compared) {
    return compared.kept.after && has_gated_ops(compared);
  };
  const auto& sections = comparison.sections;
  if (asked_.filter && std::none_of(sections.begin(), sections.end(), has_a_match)) {
    return refuse(after_, "no op of its run matches " + detail::quoted_excerpt(*asked_.filter));
  }
  // A message or a file of benchmark_model's has no room for the whole run's time, so it has not
  // lost it.
  if (before_.profile->whole_run && !after_.profile->whole_run &&
      before_.profile->timed_by == TimedBy::device &&
      after_.profile->timed_by != TimedBy::unknown) {
    return refuse(after_, "the whole run's time is missing from it");
  }
  const double limit_percent = asked_.fail_above_percent.value_or(min_gated_op_percent);
  if (!seems_cut_short(*before_.profile, *after_.profile, limit_percent)) return ExitStatus::done;
  return refuse(after_,
                std::string("its ops are only a part of the old profile's, as if it were cut off") +
                    (after_.profile->runs == 1 ? "; if the others are gone, log two runs" : ""));
}

}  // namespace profwire::tool
