#include <string>

#include "tool/report/commands.hpp"
#include "tool/report/diff/compare.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/print/titles.hpp"
#include "tool/report/read/read.hpp"

namespace profwire::tool::report {
namespace {

// Growth of exactly the limit must pass, though neither need be exact in binary.
bool exceeds(const Change& total, double limit_percent) {
  return 100 * total.amount() > (limit_percent + 1e-9) * *total.before;
}

// Why a log's total cannot be trusted to pass a build; empty if it can.
std::string doubt_about(const Input& input) {
  if (!input.log) return "";
  if (input.log->dropped_events != 0) return "the device dropped events, so its total is too low";
  return input.log->lost_later_dump ? "the newest dump is not whole; --dump N picks another" : "";
}

std::string over_limit_text(const Change& total, const Unit& unit, double limit_percent) {
  const std::optional<double> growth = total.percent();
  const std::string by = growth ? grouped_up_to(*growth, 3) + "%" : unit.phrase(total.amount());
  return "the total grew by " + by + ", and --fail-above allows " +
         grouped_up_to(limit_percent, 6) + "%";
}

}  // namespace
}  // namespace profwire::tool::report

namespace profwire::tool {

ExitStatus run_diff(const Input& old_input, const Input& new_input, const Options& options,
                    Output& output, Diagnostics& diagnostics) {
  using namespace report;
  const ReportOptions& asked = options.report;
  const std::optional<Profile> before = read_profile(old_input, asked, diagnostics);
  if (!before) return ExitStatus::failed;
  const std::optional<Profile> after = read_profile(new_input, asked, diagnostics);
  if (!after) return ExitStatus::failed;

  for (const Input* input : {&old_input, &new_input}) {
    const std::string doubt = asked.fail_above_percent ? doubt_about(*input) : "";
    if (!doubt.empty()) {
      return diagnostics.error(input->name, "--fail-above cannot judge it: " + doubt);
    }
  }

  const std::vector<NamedProfile> both{{old_input.name, &*before}, {new_input.name, &*after}};
  for (const NamedProfile& named : both) {
    if (!named.profile->run().rows.empty()) continue;
    // A benchmark that broke must not pass as one that got faster.
    if (asked.fail_above_percent) {
      return diagnostics.error(named.file,
                               std::string(no_runs_text) +
                                   ", so --fail-above has nothing to compare");
    }
    diagnostics.warning(named.file, no_runs_text);
  }
  const std::optional<Metric> metric = choose_metric(both, asked.metric, diagnostics);
  if (!metric) return ExitStatus::failed;
  const std::optional<Grouping> by = choose_grouping(both, asked.by, diagnostics);
  if (!by) return ExitStatus::failed;
  if (*metric == Metric::time && before->in_ticks != after->in_ticks) {
    return diagnostics.error((before->in_ticks ? old_input : new_input).name,
                             "its times are ticks and the other profile's are microseconds; give "
                             "the rate with --tick-hz");
  }

  const Comparison comparison = compare(*before, *after, {*metric, after->in_ticks}, *by);
  switch (asked.format) {
    case ReportFormat::table: write_diff_table(comparison, output); break;
    case ReportFormat::json: write_diff_json(comparison, output); break;
    case ReportFormat::csv:
      note_breakdowns_left_out(both.back(), "--format json", diagnostics);
      write_diff_csv(comparison, output);
  }

  const Change& total = comparison.sections.front().total;
  if (!asked.fail_above_percent || !exceeds(total, *asked.fail_above_percent)) {
    return ExitStatus::done;
  }
  diagnostics.error({}, over_limit_text(total, comparison.unit, *asked.fail_above_percent));
  return ExitStatus::over_threshold;
}

}  // namespace profwire::tool
