#include "tool/report/diff/gate.hpp"

#include <string>

#include "tool/report/print/numbers.hpp"
#include "tool/report/print/titles.hpp"

namespace profwire::tool::report {
namespace {

bool is_gated(const ComparedSection& compared) {
  const auto has_a_total_of_its_own = [](const Section* section) {
    return section != nullptr && (section->role == Role::run || section->role == Role::signature);
  };
  return has_a_total_of_its_own(compared.section) || has_a_total_of_its_own(compared.old_section);
}

std::string name_of_total(const Section& section) {
  return section.role == Role::run ? "the total" : "the subgraph " + std::string(section.name);
}

// Growth of exactly the limit must pass, though neither need be exact in binary.
bool exceeds(const Change& total, double limit_percent) {
  return 100 * total.amount() > (limit_percent + 1e-9) * total.before.value_or(0);
}

// Whether the new run is the start or the end of the old one, and its file shows nothing to tell
// that from a cut. A model does lose a cheap op at either end, so only ops that weigh more than the
// gate's limit count.
bool seems_cut_short(const Profile& before, const Profile& after, double limit_percent) {
  const std::vector<Row>& old_rows = before.run().rows;
  const std::vector<Row>& new_rows = after.run().rows;
  if (new_rows.size() >= old_rows.size()) return false;
  const double old_total = before.run().total(Metric::time);
  const auto lacks_much_beside = [&](const Row* old_row) {
    double kept = 0;
    for (const Row& row : new_rows) {
      if (row.type != old_row->type) return false;
      kept += (old_row++)->figures[Metric::time];
    }
    return 100 * (old_total - kept) > limit_percent * old_total;
  };
  // Caffe2 writes the net's name after its ops.
  const bool may_lack_its_end =
      after.log ? after.log->may_lack_its_end
                : after.producer == "Caffe2" && after.title.empty() && !before.title.empty();
  const bool may_lack_its_start = after.log && after.log->may_lack_its_start;
  return (may_lack_its_end && lacks_much_beside(old_rows.data())) ||
         (may_lack_its_start &&
          lacks_much_beside(old_rows.data() + old_rows.size() - new_rows.size()));
}

}  // namespace

ExitStatus Gate::refuse(const NamedProfile& named, const std::string& reason) const {
  return diagnostics_.error(named.file, "--fail-above cannot judge it: " + reason);
}

ExitStatus Gate::admit_profiles() const {
  for (const NamedProfile& named : {before_, after_}) {
    if (const Doubt* const doubt = named.profile->doubts.find(Doubt::Kind::broken)) {
      return refuse(named, doubt->text);
    }
    if (named.profile->run().rows.empty()) return refuse(named, std::string(no_runs_text));
  }
  const Doubt* const old_excess = before_.profile->doubts.find(Doubt::Kind::counted_twice);
  const Doubt* const new_excess = after_.profile->doubts.find(Doubt::Kind::counted_twice);
  if (old_excess != nullptr && new_excess == nullptr) return refuse(before_, old_excess->text);
  if (new_excess != nullptr && old_excess == nullptr) return refuse(after_, new_excess->text);
  return ExitStatus::done;
}

ExitStatus Gate::admit_metric(Metric metric, bool was_asked) const {
  const bool old_has_time = before_.profile->run().carries[Metric::time];
  if (!was_asked && old_has_time != after_.profile->run().carries[Metric::time]) {
    return refuse(old_has_time ? after_ : before_,
                  "it has no times and the other profile has; --metric gates on another figure");
  }
  for (const NamedProfile& named : {before_, after_}) {
    const std::string unusable = unusable_figures_text(*named.profile, metric);
    if (!unusable.empty()) return refuse(named, unusable);
  }
  return ExitStatus::done;
}

ExitStatus Gate::judge(const Comparison& comparison) const {
  ExitStatus status = ExitStatus::done;
  const auto judge_one = [&](const std::string& name, const Change& change) {
    if (!exceeds(change, limit_percent_)) return;
    const std::optional<double> growth = change.percent();
    const std::string by =
        growth ? grouped_up_to(*growth, 3) + "%" : comparison.unit.phrase(change.amount());
    diagnostics_.error({},
                       name + " grew by " + by + ", and --fail-above allows " +
                           grouped_up_to(limit_percent_, 6) + "%");
    status = ExitStatus::over_threshold;
  };
  for (const ComparedSection& compared : comparison.sections) {
    if (is_gated(compared)) judge_one(name_of_total(*compared.section), compared.total);
  }
  if (comparison.whole_run) judge_one("the whole run", *comparison.whole_run);
  return status == ExitStatus::done ? check_what_is_gone(comparison) : status;
}

// Some losses show only beside the old profile.
ExitStatus Gate::check_what_is_gone(const Comparison& comparison) const {
  for (const ComparedSection& compared : comparison.sections) {
    const Change& total = compared.total;
    if (!is_gated(compared) || total.before.value_or(0) == 0) continue;
    if (!total.after) {
      return refuse(after_, name_of_total(*compared.section) + " is missing from it");
    }
    if (*total.after == 0 && comparison.unit.metric == Metric::time) {
      return refuse(after_, name_of_total(*compared.section) + " is zero, as if no clock ran");
    }
  }
  // Only a log could have had it.
  if (before_.profile->whole_run && !after_.profile->whole_run && after_.profile->log) {
    return refuse(after_, "the whole run's time is missing from it");
  }
  if (!seems_cut_short(*before_.profile, *after_.profile, limit_percent_)) return ExitStatus::done;
  return refuse(after_,
                std::string("its ops are only a part of the old profile's, as if it were cut off") +
                    (after_.profile->log ? "; if the others are gone, log two runs" : ""));
}

}  // namespace profwire::tool::report
