// Writes top's ranking as CSV or JSON. Released keys, and the order of the columns, must not
// change.
#include <algorithm>
#include <string>
#include <utility>

#include "tool/write/layers.hpp"
#include "tool/write/listing.hpp"
#include "tool/write/records.hpp"
#include "tool/write/top.hpp"

namespace profwire::tool {
namespace {

// Returns a unit for each metric that the section has. The run always gets the ranked metric, even
// if it has no rows.
std::vector<Unit> units_of(const TopReport& ranking, const Section& section) {
  std::vector<Unit> units;
  for (const Metric metric : all_metrics) {
    const bool is_ranked = metric == ranking.unit.metric && section.role == Role::run;
    if (is_ranked || section.has_metric[metric]) {
      units.push_back({metric, ranking.unit.time_is_ticks});
    }
  }
  return units;
}

// These entries come after the shares, so that the columns of release 1.0 keep their positions.
void add_call_entries(const Row& row, const Unit& unit, Record& record) {
  const std::string suffix(unit.key_suffix());
  record.insert(record.end(),
                {{"min_" + suffix, value_or_null(row.call_times.min)},
                 {"max_" + suffix, value_or_null(row.call_times.max)},
                 {"first_" + suffix, value_or_null(row.call_times.first)},
                 {"run_order", value_or_null(row.run_order)},
                 {"cpu_" + suffix, row.parts ? RecordValue(row.parts->cpu) : RecordValue()},
                 {"accelerator_" + suffix,
                  row.parts ? RecordValue(row.parts->accelerator) : RecordValue()}});
}

Record ranked_record(const RankedRow& entry, const TopReport& ranking,
                     const std::vector<Unit>& units, bool has_shares) {
  const Row& row = *entry.row;
  Record record{{"name", row.name}, {"type", text_or_null(row.type)}};
  for (const Unit& unit : units) {
    record.push_back({std::string(unit.row_key()), row.figures[unit.metric]});
    if (unit.metric != Metric::time) continue;
    record.push_back({"stddev_" + std::string(unit.key_suffix()), value_or_null(row.stddev)});
  }
  record.push_back({"calls", value_or_null(row.calls)});
  if (ranking.selection.by != Grouping::op) {
    record.push_back({"ops", count_or_null(row.op_count)});
  }
  record.push_back({"share", has_shares ? RecordValue(entry.share) : RecordValue()});
  record.push_back(
      {"cumulative_share", has_shares ? RecordValue(entry.cumulative_share) : RecordValue()});
  if (!units.empty() && units.front().metric == Metric::time) {
    add_call_entries(row, units.front(), record);
  }
  if (ranking.profile.has_unfolded_stages) record.push_back({"stage", text_or_null(row.stage)});
  if (ranking.profile.has_layers)
    add_layer_entries(&row, {Metric::time, ranking.unit.time_is_ticks}, "", record);
  return record;
}

template <class Write>
void for_each_record(const TopReport& ranking, const RankedSection& ranked, Write write) {
  const std::vector<Unit> units = units_of(ranking, *ranked.section);
  const std::size_t all = ranked.rows.size();
  const std::size_t count = std::min(all, ranking.row_limit.value_or(all));
  for (std::size_t i = 0; i != count; ++i) {
    write(ranked_record(ranked.rows[i], ranking, units, ranked.total > 0));
  }
}

void add_totals_and_rows(const TopReport& ranking, const RankedSection& ranked, JsonWriter& json) {
  for (const Unit& unit : units_of(ranking, *ranked.section)) {
    json.add_entries({{std::string(unit.total_key()), ranked.section->total(unit.metric)}});
  }
  if (const Section& section = *ranked.section; ranking.profile.has_layers) {
    const bool is_the_run = section.role == Role::run;
    json.add_entries(
        {{"total_macs",
          value_or_null(is_the_run ? ranking.profile.total_macs() : section.total_macs())}});
  }
  if (const auto& filter = ranking.selection.filter) {
    const RecordValue share =
        ranked.total > 0 ? RecordValue(ranked.kept_total / ranked.total) : RecordValue();
    json.add_record({{"pattern", *filter},
                     {std::string(ranking.unit.total_key()), ranked.kept_total},
                     {"share", share}},
                    "filter");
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
          {"min_" + suffix, value_or_null(whole.min)},
          {"max_" + suffix, value_or_null(whole.max)},
          {"between_ops_" + suffix, value_or_null(whole.between_ops)}};
}

Record totals_record(const TopReport& ranking) {
  const std::string suffix(ranking.unit.key_suffix());
  return {{"count", static_cast<double>(ranking.profile.measurements.size())},
          {"min_" + suffix, ranking.totals->min},
          {"max_" + suffix, ranking.totals->max},
          {"stddev_" + suffix, ranking.totals->stddev}};
}

Record with_dump(Record record, const FollowState* series) {
  if (series != nullptr) record.push_back({"dump", static_cast<double>(series->dump)});
  return record;
}

}  // namespace

void write_top_csv(const TopReport& ranking, Output& output) {
  const RankedSection& run = ranking.sections.front();
  // The header is made from the keys of a blank row, since there may be no rows.
  const Row any;
  FollowState* const series = ranking.series;
  const std::vector<Unit> units = units_of(ranking, *run.section);
  const std::string keys =
      csv_keys(with_dump(ranked_record({&any, 0, 0}, ranking, units, false), series));
  if (series == nullptr || std::exchange(series->last_csv_header, keys) != keys) output.write(keys);
  for_each_record(ranking, run, [&](Record record) {
    write_csv_values(with_dump(std::move(record), series), output);
  });
}

void write_top_json(const TopReport& ranking, Output& output) {
  const Profile& profile = ranking.profile;
  JsonWriter json(output, ranking.series != nullptr ? JsonLayout::one_line : JsonLayout::indented);
  json.begin_object();
  json.add_entries(with_dump({}, ranking.series));
  json.add_entries({{"type", profile.message_type},
                    {"name", text_or_null(profile.model_name)},
                    {"metric", metric_name(ranking.unit.metric)},
                    {"by", grouping_name(ranking.selection.by)},
                    {"runs", count_or_null(profile.runs)}});
  add_models_left_out(profile, json);
  if (profile.dropped_events != 0) {
    json.add_entries({{"dropped_events", static_cast<double>(profile.dropped_events)}});
  }
  if (profile.arena_bytes) {
    json.add_entries({{"arena_bytes", static_cast<double>(*profile.arena_bytes)}});
  }
  if (profile.whole_run) {
    json.add_record(whole_run_record(*profile.whole_run, {Metric::time, profile.in_ticks}),
                    "whole_run");
  }
  if (ranking.totals) json.add_record(totals_record(ranking), "totals");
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

}  // namespace profwire::tool
