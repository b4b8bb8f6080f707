#include "tool/commands/diff.hpp"

#include <string>

#include "tool/commands/one_profile.hpp"
#include "tool/profile/choose.hpp"
#include "tool/profile/growth_gates.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/profile/titles.hpp"
#include "tool/profile/warnings.hpp"
#include "tool/write/diff.hpp"

namespace profwire::tool {
namespace {

// A device's exact times beside whole microseconds would show the rounding as a change.
void round_like(const Profile& other, std::string_view file, Profile& profile,
                Diagnostics& diagnostics) {
  const bool is_finer = profile.timed_by == TimedBy::device && !profile.in_ticks &&
                        !profile.has_whole_microseconds && profile.tick_hz != 1'000'000;
  if (!is_finer || !other.has_whole_microseconds) return;
  diagnostics.note(file,
                   "rounding it to whole microseconds, as the other profile has no finer times");
  round_to_microseconds(profile);
}

void warn_of_mismatch(const Profile& before, const Profile& after, Diagnostics& diagnostics) {
  if (before.producer != after.producer || are_timed_differently(before, after)) {
    const auto name_of = [&](const Profile& profile) {
      return std::string(before.producer != after.producer ? profile.producer : profile.source);
    };
    diagnostics.warning({},
                        "the profiles have different producers, which do not measure alike: " +
                            name_of(before) + " and " + name_of(after));
  }
  // It is usual to compare benchmark_model's console with one of its files, which never have it.
  if (before.whole_run.has_value() != after.whole_run.has_value() &&
      (before.whole_run ? before : after).timed_by == TimedBy::device) {
    diagnostics.warning({},
                        std::string("only the ") + (before.whole_run ? "old" : "new") +
                            " profile has the whole run's time, so only ops are compared");
  }
  if (!before.model_name.empty() && !after.model_name.empty() &&
      before.model_name != after.model_name) {
    diagnostics.warning({}, model_names_differ_text(before.model_name, after.model_name));
  }
}

}  // namespace

ExitStatus run_diff(const CommandContext& context) {
  const ReportOptions& asked = context.options.report;
  Output& output = context.output;
  Diagnostics& diagnostics = context.diagnostics;
  Input& old_input = context.inputs[0];
  Input& new_input = context.inputs[1];
  std::optional<Profile> before = one_profile_of(&old_input, &old_input + 1, context);
  if (!before) return ExitStatus::failed;
  std::optional<Profile> after = one_profile_of(&new_input, &new_input + 1, context);
  if (!after) return ExitStatus::failed;
  if (before->whole_model.has_value() != after->whole_model.has_value()) {
    return diagnostics.error((before->whole_model ? old_input : new_input).name,
                             std::string((before->whole_model ? before : after)->source) +
                                 " times only whole runs, and the other profile has ops; give two "
                                 "results, or two profiles of ops");
  }
  round_like(*after, old_input.name, *before, diagnostics);
  round_like(*before, new_input.name, *after, diagnostics);
  warn_of_mismatch(*before, *after, diagnostics);

  const std::vector<NamedProfile> both{{old_input.name, &*before}, {new_input.name, &*after}};
  std::optional<GrowthGates> gates;
  if (asked.fail_above_percent || asked.fail_op_above_percent) {
    gates.emplace(asked, both[0], both[1], diagnostics);
  }
  if (gates && gates->check_profiles() != ExitStatus::done) return ExitStatus::failed;
  for (const NamedProfile& named : both) {
    if (named.profile->run().rows.empty()) diagnostics.warning(named.file, no_runs_text);
  }
  // A BenchmarkResult with no runs still has a memory footprint. Ask for time explicitly, so that
  // choose_metric() does not fall back on memory.
  const std::optional<Metric> wanted =
      after->whole_model ? asked.metric.value_or(Metric::time) : asked.metric;
  const std::optional<Metric> metric = choose_metric(both, wanted, diagnostics);
  if (!metric) return ExitStatus::failed;
  if (gates && gates->check_metric(*metric, asked.metric.has_value()) != ExitStatus::done) {
    return ExitStatus::failed;
  }
  const std::optional<Grouping> by = choose_grouping(both, asked.by, diagnostics);
  if (!by) return ExitStatus::failed;
  if (*metric == Metric::time && before->in_ticks != after->in_ticks) {
    return diagnostics.error((before->in_ticks ? old_input : new_input).name,
                             "its times are ticks and the other profile's are microseconds; give "
                             "the rate with --tick-hz");
  }

  Selection selection = Selection::of(asked, *by);
  const NamedProfile& side_without_types = both[before->run().has_types ? 1 : 0];
  if (asked.filter && before->run().has_types != after->run().has_types) {
    selection.filters_by_type = false;
    diagnostics.note(side_without_types.file,
                     "it has no types, so --filter goes by names on both sides");
  }
  const Comparison comparison = compare(*before, *after, {*metric, after->in_ticks}, selection);
  if (asked.filter && comparison.sections.size() == 1 && comparison.sections[0].changes.empty()) {
    warn_of_no_match(side_without_types, *asked.filter, diagnostics);
  }
  switch (asked.format) {
    case ReportFormat::table: write_diff_table(comparison, asked.row_limit, output); break;
    case ReportFormat::json: write_diff_json(comparison, asked.row_limit, output); break;
    case ReportFormat::csv:
      note_breakdowns_left_out(both.back(), "--format json", diagnostics);
      write_diff_csv(comparison, asked.row_limit, output);
  }
  output.flush();  // so that a gate's message comes after the report
  return gates ? gates->judge(comparison) : ExitStatus::done;
}

}  // namespace profwire::tool
