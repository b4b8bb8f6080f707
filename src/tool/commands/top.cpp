#include "tool/commands/top.hpp"

#include "tool/commands/follow.hpp"
#include "tool/commands/one_profile.hpp"
#include "tool/profile/choose.hpp"
#include "tool/profile/time_gates.hpp"
#include "tool/profile/titles.hpp"
#include "tool/profile/warnings.hpp"

namespace profwire::tool {
namespace {

ExitStatus write_ranking(const NamedProfile& named, const ReportOptions& asked, FollowState* series,
                         Output& output, Diagnostics& diagnostics) {
  const Profile& profile = *named.profile;
  const std::optional<Metric> metric = choose_metric({named}, asked.metric, diagnostics);
  if (!metric) return ExitStatus::failed;
  const std::optional<Grouping> by = choose_grouping({named}, asked.by, diagnostics);
  if (!by) return ExitStatus::failed;
  const Unit unit{*metric, profile.in_ticks};
  const TopReport ranking{rank(profile, unit, Selection::of(asked, *by)), asked.row_limit, series};

  if (profile.run().rows.empty()) {
    if (asked.format != ReportFormat::table) diagnostics.note(named.file, no_runs_text);
  } else if (ranking.sections.size() == 1 && ranking.sections.front().rows.empty()) {
    warn_of_no_match(named, *asked.filter, diagnostics);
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

ExitStatus top_of_advice(const NamedProfile& named, const ReportOptions& asked, Output& output,
                         Diagnostics& diagnostics) {
  if (asked.metric || asked.by) {
    return diagnostics.error(named.file,
                             "advice is text: figures for --metric and --by are missing from it");
  }
  if (asked.filter || asked.in_ticks || asked.budget || asked.deadline) {
    return diagnostics.error(named.file, "advice is text, with no ops to filter or times to judge");
  }
  write_advice(*named.profile, asked.format, output);
  return ExitStatus::done;
}

}  // namespace

ExitStatus run_top(const CommandContext& context) {
  if (context.options.report.follow) return run_follow(context);
  std::vector<Input>& inputs = context.inputs;
  const auto profile = one_profile_of(inputs.data(), inputs.data() + inputs.size(), context);
  if (!profile) return ExitStatus::failed;
  const std::string_view file = inputs.size() == 1 ? std::string_view(inputs[0].name) : "";
  return report_top({file, &*profile}, context, nullptr);
}

ExitStatus report_top(const NamedProfile& named, const CommandContext& context,
                      FollowState* series) {
  const ReportOptions& asked = context.options.report;
  Output& output = context.output;
  Diagnostics& diagnostics = context.diagnostics;
  if (named.profile->advice) return top_of_advice(named, asked, output, diagnostics);
  TimeGates gates(named, asked, diagnostics);
  if (!gates.prepare()) return ExitStatus::failed;
  if (named.profile->whole_model) {
    if (asked.metric && !choose_metric({named}, asked.metric, diagnostics)) {
      return ExitStatus::failed;
    }
    write_result_summary(*named.profile, asked.format, output);
  } else if (write_ranking(named, asked, series, output, diagnostics) != ExitStatus::done) {
    return ExitStatus::failed;
  }
  output.flush();  // so that a gate's message comes after the report
  return gates.judge();
}

}  // namespace profwire::tool
