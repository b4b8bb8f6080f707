#include <algorithm>
#include <string>

#include "tool/report/print/listing.hpp"
#include "tool/report/print/records.hpp"
#include "tool/report/top/top.hpp"

namespace profwire::tool::report {
namespace {

// The metric of the ranking, and every other that the section carries.
std::vector<Unit> units_of(const Ranking& ranking, const Section& section) {
  std::vector<Unit> units;
  for (const Metric metric : all_metrics) {
    const bool is_ranked = metric == ranking.unit.metric && section.role == Role::run;
    if (is_ranked || section.carries[metric]) units.push_back({metric, ranking.unit.time_is_ticks});
  }
  return units;
}

Record ranked_record(const RankedRow& entry, const Ranking& ranking, const std::vector<Unit>& units,
                     bool has_shares) {
  const Row& row = *entry.row;
  Record record{{"name", row.name}, {"type", text_or_null(row.type)}};
  for (const Unit& unit : units) {
    record.push_back({std::string(unit.row_key()), row.figures[unit.metric]});
    if (unit.metric != Metric::time) continue;
    record.push_back({"stddev_" + std::string(unit.key_suffix()), value_or_null(row.spread)});
  }
  record.push_back({"calls", value_or_null(row.calls)});
  if (ranking.by == Grouping::type) {
    record.push_back({"ops", count_or_null(row.op_count)});
  }
  record.push_back({"share", has_shares ? Value(entry.share) : Value()});
  record.push_back({"cumulative_share", has_shares ? Value(entry.cumulative_share) : Value()});
  return record;
}

template <class Write>
void for_each_record(const Ranking& ranking, const RankedSection& ranked, Write write) {
  const std::vector<Unit> units = units_of(ranking, *ranked.section);
  const std::size_t all = ranked.rows.size();
  const std::size_t count = std::min(all, ranking.row_limit.value_or(all));
  for (std::size_t i = 0; i != count; ++i) {
    write(ranked_record(ranked.rows[i], ranking, units, ranked.total > 0));
  }
}

void add_totals_and_rows(const Ranking& ranking, const RankedSection& ranked, JsonWriter& json) {
  for (const Unit& unit : units_of(ranking, *ranked.section)) {
    json.add_entries({{std::string(unit.total_key()), ranked.section->total(unit.metric)}});
  }
  json.add_entries({{"row_count", static_cast<double>(ranked.rows.size())}});
  json.begin_array("rows");
  for_each_record(ranking, ranked, [&](const Record& record) { json.add_record(record); });
  json.end();
}

Record whole_run_record(const WholeRun& whole, const Unit& unit) {
  const std::string suffix(unit.key_suffix());
  return {{"runs", static_cast<double>(whole.runs)},
          {"mean_" + suffix, whole.mean},
          {"min_" + suffix, whole.least},
          {"max_" + suffix, whole.most},
          {"between_ops_" + suffix, value_or_null(whole.between_ops)}};
}

}  // namespace

void write_top_csv(const Ranking& ranking, Output& output) {
  const RankedSection& run = ranking.sections.front();
  const Row any;
  write_csv_keys(ranked_record({&any, 0, 0}, ranking, units_of(ranking, *run.section), false),
                 output);
  for_each_record(ranking, run, [&](const Record& record) { write_csv_values(record, output); });
}

void write_top_json(const Ranking& ranking, Output& output) {
  const Profile& profile = ranking.profile;
  JsonWriter json(output);
  json.begin_object();
  json.add_entries({{"type", profile.message_type},
                    {"name", text_or_null(profile.title)},
                    {"metric", metric_name(ranking.unit.metric)},
                    {"by", grouping_name(ranking.by)},
                    {"runs", count_or_null(profile.runs)}});
  if (profile.dropped_events() != 0) {
    json.add_entries({{"dropped_events", static_cast<double>(profile.dropped_events())}});
  }
  if (profile.arena_bytes()) json.add_entries({{"arena_bytes", *profile.arena_bytes()}});
  if (profile.whole_run) {
    json.add_record(whole_run_record(*profile.whole_run, {Metric::time, profile.in_ticks}),
                    "whole_run");
  }
  add_totals_and_rows(ranking, ranking.sections.front(), json);
  json.begin_array("breakdowns");
  for (const RankedSection& ranked : ranking.sections) {
    const Section& section = *ranked.section;
    if (section.role == Role::run) continue;
    json.begin_object();
    json.add_entries(breakdown_entries(section));
    add_totals_and_rows(ranking, ranked, json);
    json.end();
  }
  json.end();
  json.end();
}

}  // namespace profwire::tool::report
