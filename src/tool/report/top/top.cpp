#include "tool/report/top/top.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <profwire/schemas/tfprof_output.hpp>

#include "tool/report/commands.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/print/titles.hpp"
#include "tool/report/read/choose.hpp"
#include "tool/report/read/read.hpp"
#include "tool/report/read/warnings.hpp"
#include "tool/report/top/time_gates.hpp"

namespace profwire::tool::report {
namespace {

RankedSection rank(const Section& section, std::vector<Row> selected, Metric metric) {
  const double kept_total = total_of(selected, metric);
  RankedSection ranked{&section, section.total(metric), kept_total, std::move(selected), {}};
  ranked.rows.reserve(ranked.selected.size());
  for (const Row& row : ranked.selected) {
    ranked.rows.push_back({&row, share_of(row.figures[metric], ranked.total), 0});
  }
  std::stable_sort(ranked.rows.begin(), ranked.rows.end(), [](const auto& a, const auto& b) {
    return a.share > b.share;
  });
  CompensatedSum so_far;
  for (RankedRow& entry : ranked.rows) {
    so_far.add(entry.row->figures[metric]);
    entry.cumulative_share = std::min(1.0, share_of(so_far.value(), ranked.total));
  }
  return ranked;
}

// The deviation uses the same weights as the mean.
StatsOfTotals stats_of_totals(const std::vector<Measurement>& measurements, Metric metric,
                              double mean) {
  StatsOfTotals stats{measurements.front().total[metric], 0, 0};
  double squares = 0;
  double weight = 0;
  for (const Measurement& measurement : measurements) {
    const double total = measurement.total[metric];
    stats.min = std::min(stats.min, total);
    stats.max = std::max(stats.max, total);
    squares += measurement.weight * (total - mean) * (total - mean);
    weight += measurement.weight;
  }
  if (stats.min != stats.max) stats.stddev = std::sqrt(squares / weight);
  return stats;
}

void rank_sections(Ranking& ranking) {
  const Profile& profile = ranking.profile;
  const Metric metric = ranking.unit.metric;
  ranking.sections.reserve(profile.sections.size());
  for (const Section& section : profile.sections) {
    std::vector<Row> rows = select_rows(profile, section, ranking.selection, ranking.texts);
    if (rows.empty() && section.role != Role::run) continue;
    ranking.sections.push_back(rank(section, std::move(rows), metric));
  }
  if (profile.measurements.empty()) return;
  ranking.totals = stats_of_totals(profile.measurements, metric, ranking.sections.front().total);
}

ExitStatus write_ranking(const NamedProfile& named, const ReportOptions& asked, FollowState* series,
                         Output& output, Diagnostics& diagnostics) {
  const Profile& profile = *named.profile;
  const std::optional<Metric> metric = choose_metric({named}, asked.metric, diagnostics);
  if (!metric) return ExitStatus::failed;
  const std::optional<Grouping> by = choose_grouping({named}, asked.by, diagnostics);
  if (!by) return ExitStatus::failed;
  const Unit unit{*metric, profile.in_ticks};
  Ranking ranking{profile, unit, Selection::of(asked, *by), asked.row_limit, series};
  rank_sections(ranking);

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

ExitStatus top_of_advice(const Input& input, const ReportOptions& asked, Output& output,
                         Diagnostics& diagnostics) {
  if (asked.metric || asked.by) {
    return diagnostics.error(input.name,
                             "advice is text: figures for --metric and --by are missing from it");
  }
  if (asked.filter || asked.in_ticks || asked.budget || asked.deadline) {
    return diagnostics.error(input.name, "advice is text, with no ops to filter or times to judge");
  }
  write_advice(input, asked.format, output);
  return ExitStatus::done;
}

}  // namespace
}  // namespace profwire::tool::report

namespace profwire::tool {

ExitStatus run_top(const std::vector<const Input*>& files, const Options& options, Output& output,
                   Diagnostics& diagnostics, FollowState* series) {
  using namespace report;
  const ReportOptions& asked = options.report;
  const Input& first = *files.front();
  if (files.size() == 1 && first.is<tfprof::AdviceProto>()) {
    return top_of_advice(first, asked, output, diagnostics);
  }

  const std::optional<Profile> profile = read_profile(files, asked, diagnostics);
  if (!profile) return ExitStatus::failed;
  const NamedProfile named{name_of(files), &*profile};
  TimeGates gates(named, asked, diagnostics);
  if (!gates.prepare()) return ExitStatus::failed;
  if (profile->is_whole_model) {
    if (asked.metric && !choose_metric({named}, asked.metric, diagnostics)) {
      return ExitStatus::failed;
    }
    write_result_summary(first, *profile, asked.format, output);
  } else if (write_ranking(named, asked, series, output, diagnostics) != ExitStatus::done) {
    return ExitStatus::failed;
  }
  output.flush();  // so that a gate's message comes after the report
  return gates.judge();
}

}  // namespace profwire::tool
