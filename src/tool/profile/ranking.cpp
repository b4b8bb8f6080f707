#include "tool/profile/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tool/common/numbers.hpp"

namespace profwire::tool {
namespace {

RankedSection rank_rows(const Section& section, std::vector<Row> selected, Metric metric) {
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

}  // namespace

Ranking rank(const Profile& profile, Unit unit, const Selection& selection) {
  Ranking ranking{profile, unit, selection};
  ranking.sections.reserve(profile.sections.size());
  for (const Section& section : profile.sections) {
    std::vector<Row> rows = select_rows(profile, section, selection, ranking.texts);
    if (rows.empty() && section.role != Role::run) continue;
    // The deviation of the calls still gives diff its noise, but not that from run to run.
    if (profile.has_uneven_stages) {
      for (Row& row : rows) row.stddev.reset();
    }
    ranking.sections.push_back(rank_rows(section, std::move(rows), unit.metric));
  }
  if (!profile.measurements.empty()) {
    ranking.totals = stats_of_totals(profile.measurements, unit.metric, ranking.sections[0].total);
  }
  return ranking;
}

}  // namespace profwire::tool
