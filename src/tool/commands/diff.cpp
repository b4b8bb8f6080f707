// `profwire diff` compares each model of one file with its namesake in the other.
#include <algorithm>
#include <string>

#include "formats/common/phrases.hpp"
#include "tool/commands/commands.hpp"
#include "tool/common/lists.hpp"
#include "tool/profile/gates.hpp"
#include "tool/profile/same_model.hpp"
#include "tool/profile/selection.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/units.hpp"
#include "tool/profile/wording.hpp"
#include "tool/write/reports.hpp"
#include "tool/write/table.hpp"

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
  const auto warn = [&](const char* text, std::string_view one, std::string_view other) {
    diagnostics.warning({}, std::string(text).append(one).append(" and ").append(other));
  };
  const char* const unlike = "the profiles have different producers, which do not measure alike: ";
  if (before.producer != after.producer) {
    warn(unlike, before.producer, after.producer);
  } else if (are_timed_differently(before, after)) {
    warn(unlike, before.source, after.source);
  }
  // It is usual to compare benchmark_model's console with one of its files, which never have it.
  if (before.whole_run.has_value() != after.whole_run.has_value() &&
      (before.whole_run ? before : after).timed_by == TimedBy::device) {
    const std::string side = before.whole_run ? "only the old" : "only the new";
    diagnostics.warning({}, side + " profile has the whole run's time, so only ops are compared");
  }
  const std::string_view old_name = before.name_of_model();
  const std::string_view new_name = after.name_of_model();
  if (old_name.empty() || new_name.empty() || old_name == new_name) return;
  using detail::quoted_excerpt;
  warn("the models' names differ: ", quoted_excerpt(old_name), quoted_excerpt(new_name));
}

void write_diff(const Comparison& comparison, const NamedProfile& after, const std::string& model,
                const CommandContext& context) {
  const ReportOptions& asked = context.options.report;
  switch (asked.format) {
    case ReportFormat::table:
      if (!model.empty()) write_sentence({{"T" + model.substr(1), Style::bold}}, context.output);
      return write_diff_table(comparison, asked.row_limit, context.output);
    case ReportFormat::json: return write_diff_json(comparison, asked.row_limit, context.output);
    case ReportFormat::csv: break;
  }
  note_breakdowns_left_out(after, "--format json", context.diagnostics);
  const Selection& selection = comparison.selection;
  const std::optional<Profile> old_flat = with_stages_unfolded(comparison.old_profile, selection);
  const std::optional<Profile> new_flat = with_stages_unfolded(comparison.new_profile, selection);
  if (!old_flat || !new_flat) return write_diff_csv(comparison, asked.row_limit, context.output);
  const Comparison flat = compare(*old_flat, *new_flat, comparison.unit, selection);
  write_diff_csv(flat, asked.row_limit, context.output);
}

// A device's ops have no memory of their own, so --metric memory compares its arena. Returns why it
// cannot, or an empty string.
std::string reduce_to_arena(const ReportOptions& asked, Profile& profile) {
  if (!profile.arena_bytes) return "--metric memory is missing: " + std::string(no_arena_text);
  if (profile.has_several_arenas) {
    return "it prints several sizes of the arena, and not whose each is; call the recorder's "
           "set_arena_bytes(), or give each model a log";
  }
  if (asked.by || asked.filter) return "the arena is one figure, so leave out --by and --filter";
  keep_only_the_arena(profile);
  return {};
}

// `model` names the pair if there are several, and is otherwise empty. The gates judge it even if
// it is not shown.
ExitStatus diff_pair(const ModelPair& pair, const std::string& model, bool is_shown,
                     const CommandContext& context) {
  const ReportOptions& asked = context.options.report;
  Diagnostics& diagnostics = context.diagnostics;
  Profile* const before = pair.before;
  Profile* const after = pair.after;
  const std::vector<NamedProfile> both{{context.inputs[0].name, before},
                                       {context.inputs[1].name, after}};
  const auto file_of = [&](bool is_old) { return both[is_old ? 0 : 1].file; };
  if (before->whole_model.has_value() != after->whole_model.has_value()) {
    return diagnostics.error(file_of(before->whole_model.has_value()),
                             "it times only whole runs, and the other profile has ops; give two "
                             "results, or two profiles of ops");
  }
  if (asked.metric == Metric::memory &&
      (before->timed_by == TimedBy::device || after->timed_by == TimedBy::device)) {
    for (Profile* const profile : {before, after}) {
      const std::string error = reduce_to_arena(asked, *profile);
      if (!error.empty()) return diagnostics.error(file_of(profile == before), error);
    }
  }
  if (before->has_only_whole_runs != after->has_only_whole_runs) {
    const std::string_view file = file_of(before->has_only_whole_runs);
    if (!before->whole_run || !after->whole_run) {
      return diagnostics.error(file, "it times only whole runs, and the other profile only ops");
    }
    diagnostics.note(file, "it has no ops, so only the whole runs are compared");
    keep_only_whole_runs(*before);
    keep_only_whole_runs(*after);
  }
  round_like(*after, both[0].file, *before, diagnostics);
  round_like(*before, both[1].file, *after, diagnostics);
  warn_of_mismatch(*before, *after, diagnostics);

  std::optional<GrowthGates> gates;
  if (asked.fail_above_percent || asked.fail_op_above_percent) {
    gates.emplace(asked, both[0], both[1], model, diagnostics);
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
    return diagnostics.error(file_of(before->in_ticks),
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
  if (is_shown) write_diff(comparison, both.back(), model, context);
  context.output.flush();  // so that a gate's message comes after the report
  return gates ? gates->judge(comparison) : ExitStatus::done;
}

// With a gate, a model that only one side has is an error.
ExitStatus report_missing_models(const std::vector<ModelPair>& pairs,
                                 const CommandContext& context) {
  const Options& options = context.options;
  const ReportOptions& asked = options.report;
  const bool has_gate = asked.fail_above_percent || asked.fail_op_above_percent;
  const bool is_chosen = options.input.dump > every_dump || options.old_side.dump > every_dump ||
                         options.new_side.dump > every_dump;
  const char* const cannot_judge = asked.fail_above_percent ? "--fail-above cannot judge it: "
                                                            : "--fail-op-above cannot judge it: ";
  ExitStatus status = ExitStatus::done;
  for (const auto& [before, after, is_by_default] : pairs) {
    const bool is_paired = before != nullptr && after != nullptr;
    if (is_paired && !(has_gate && is_by_default && !is_chosen)) continue;
    const std::string& file = context.inputs[before != nullptr ? 1 : 0].name;
    const std::string text =
        model_title(*(before != nullptr ? before : after)) +
        " is missing from it; --old-dump N and --new-dump N choose what to compare";
    if (has_gate) {
      status = context.diagnostics.error(file, cannot_judge + text);
    } else {
      context.diagnostics.warning(file, text);
    }
  }
  return status;
}

}  // namespace

ExitStatus run_diff(const CommandContext& context) {
  Input* const inputs = context.inputs.data();
  std::vector<Profile> old_profiles = profiles_of(inputs, inputs + 1, context);
  if (old_profiles.empty()) return ExitStatus::failed;
  std::vector<Profile> new_profiles = profiles_of(inputs + 1, inputs + 2, context);
  if (new_profiles.empty()) return ExitStatus::failed;

  std::vector<ModelPair> pairs = pair_models(old_profiles, new_profiles);
  ExitStatus worst = report_missing_models(pairs, context);
  const bool has_several = pairs.size() > 1;
  erase_where(pairs, [](const auto& one) { return one.before == nullptr || one.after == nullptr; });
  if (pairs.empty()) return context.diagnostics.error({}, "the two have no model in common");

  for (const ModelPair& pair : pairs) {
    const bool is_last = &pair == &pairs.back();
    const bool is_shown = is_last || context.options.report.format == ReportFormat::table;
    if (!is_shown) leave_out_model(*pair.after, *pairs.back().after, context.diagnostics);
    const ExitStatus status =
        diff_pair(pair, has_several ? model_title(*pair.after) : "", is_shown, context);
    worst = std::max(worst, status);
    if (is_shown && !is_last && status != ExitStatus::failed) context.output.write("\n");
  }
  return worst;
}

}  // namespace profwire::tool
