#include "tool/commands/top.hpp"

#include "tool/commands/profiles.hpp"
#include "tool/profile/gates.hpp"
#include "tool/profile/selection.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/wording.hpp"

namespace profwire::tool {
namespace {

ExitStatus write_report(const NamedProfile& named, const CommandContext& context,
                        FollowState* series) {
  const ReportOptions& asked = context.options.report;
  Output& output = context.output;
  Diagnostics& diagnostics = context.diagnostics;
  const Profile& profile = *named.profile;
  if (profile.whole_model && asked.metric && !choose_metric({named}, asked.metric, diagnostics)) {
    return ExitStatus::failed;
  }
  if (profile.advice) {
    write_advice(profile, asked.format, output);
    return ExitStatus::done;
  }
  if (profile.whole_model) {
    write_result_summary(profile, asked.format, output);
    return ExitStatus::done;
  }
  const std::optional<Metric> metric = choose_metric({named}, asked.metric, diagnostics);
  if (!metric) return ExitStatus::failed;
  const std::optional<Grouping> by = choose_grouping({named}, asked.by, diagnostics);
  if (!by) return ExitStatus::failed;
  const Unit unit{*metric, profile.in_ticks};
  const Selection selection = Selection::of(asked, *by);
  const std::optional<Profile> flat =
      asked.format == ReportFormat::csv ? with_stages_unfolded(profile, selection) : std::nullopt;
  const TopReport ranking{rank(flat ? *flat : profile, unit, selection), asked.row_limit, series};

  if (profile.run().rows.empty()) {
    if (asked.format != ReportFormat::table) diagnostics.note(named.file, no_runs_text);
  } else if (ranking.sections.size() == 1 && ranking.sections.front().rows.empty()) {
    warn_of_no_match(named, *asked.filter, diagnostics);
  }
  if (const std::string text = partial_cover_text(profile);
      !text.empty() && asked.format != ReportFormat::table) {
    diagnostics.note(named.file, "the " + text);
  }
  switch (asked.format) {
    case ReportFormat::table: write_top_table(ranking, output); break;
    case ReportFormat::json: write_top_json(ranking, output); break;
    case ReportFormat::csv:
      note_breakdowns_left_out(named, "--format json", diagnostics);
      write_top_csv(ranking, output);
  }
  return ExitStatus::done;
}

}  // namespace

ExitStatus run_top(const CommandContext& context) {
  if (context.options.report.follow) return run_follow(context);
  std::vector<Input>& inputs = context.inputs;
  TopGates gates(context.options.report);
  std::vector<Profile> profiles =
      profiles_of(inputs.data(), inputs.data() + inputs.size(), context, &gates);
  if (profiles.empty()) return ExitStatus::failed;
  return report_top(inputs.size() == 1 ? inputs[0].name : "", profiles, gates, context, nullptr);
}

ExitStatus report_top(const std::string& file, std::vector<Profile>& profiles,
                      const TopGates& gates, const CommandContext& context, FollowState* series) {
  if (gates.status() == ExitStatus::failed) return gates.print(context.diagnostics);
  for (const Profile& profile : profiles) {
    const bool is_last = &profile == &profiles.back();
    if (!is_last && context.options.report.format != ReportFormat::table) {
      leave_out_model(profile, profiles.back(), context.diagnostics);
      continue;
    }
    if (write_report({file, &profile}, context, series) != ExitStatus::done)
      return ExitStatus::failed;
    if (!is_last) context.output.write("\n");
  }
  context.output.flush();  // so that a gate's message comes after the report
  return gates.print(context.diagnostics);
}

}  // namespace profwire::tool
