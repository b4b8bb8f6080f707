#include "tool/report/top/top.hpp"

#include <algorithm>

#include <profwire/schemas/tfprof_output.hpp>

#include "tool/report/commands.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/print/titles.hpp"
#include "tool/report/read/read.hpp"

namespace profwire::tool::report {
namespace {

RankedSection rank(const Section& section, Metric metric, Grouping by) {
  RankedSection ranked{&section, section.total(metric), {}, {}};
  if (by == Grouping::type) ranked.types = rows_by_type(section);
  const std::vector<Row>& rows = by == Grouping::type ? ranked.types : section.rows;
  ranked.rows.reserve(rows.size());
  for (const Row& row : rows) {
    ranked.rows.push_back({&row, share_of(row.figures[metric], ranked.total), 0});
  }
  std::stable_sort(ranked.rows.begin(), ranked.rows.end(), [](const auto& a, const auto& b) {
    return a.share > b.share;
  });
  Sum so_far;
  for (RankedRow& entry : ranked.rows) {
    so_far.add(entry.row->figures[metric]);
    entry.cumulative_share = std::min(1.0, share_of(so_far.value(), ranked.total));
  }
  return ranked;
}

}  // namespace
}  // namespace profwire::tool::report

namespace profwire::tool {

ExitStatus run_top(const Input& input, const Options& options, Output& output,
                   Diagnostics& diagnostics) {
  using namespace report;
  const ReportOptions& asked = options.report;
  if (input.is<tfprof::AdviceProto>()) {
    if (asked.metric || asked.by) {
      return diagnostics.error(input.name,
                               "advice is text: figures for --metric and --by are missing from it");
    }
    write_advice(input, asked.format, output);
    return ExitStatus::done;
  }

  const std::optional<Profile> profile = read_profile(input, asked, diagnostics);
  if (!profile) return ExitStatus::failed;
  const std::vector<NamedProfile> named{{input.name, &*profile}};
  if (profile->is_whole_model) {
    if (asked.metric && !choose_metric(named, asked.metric, diagnostics)) return ExitStatus::failed;
    write_result_summary(input, *profile, asked.format, output);
    return ExitStatus::done;
  }
  const std::optional<Metric> metric = choose_metric(named, asked.metric, diagnostics);
  if (!metric) return ExitStatus::failed;
  const std::optional<Grouping> by = choose_grouping(named, asked.by, diagnostics);
  if (!by) return ExitStatus::failed;

  Ranking ranking{*profile, {*metric, profile->in_ticks}, *by, asked.row_limit, {}};
  ranking.sections.reserve(profile->sections.size());
  for (const Section& section : profile->sections) {
    ranking.sections.push_back(rank(section, *metric, *by));
  }

  if (asked.format != ReportFormat::table && profile->run().rows.empty()) {
    diagnostics.note(input.name, no_runs_text);
  }
  switch (asked.format) {
    case ReportFormat::table: write_top_table(ranking, output); break;
    case ReportFormat::json: write_top_json(ranking, output); break;
    case ReportFormat::csv:
      note_breakdowns_left_out(named.front(), "--format json", diagnostics);
      write_top_csv(ranking, output);
  }
  return ExitStatus::done;
}

}  // namespace profwire::tool
