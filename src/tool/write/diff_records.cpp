// Writes diff's comparison as CSV or JSON. Released keys, and the order of the columns, must not
// change.
#include <algorithm>
#include <string>

#include "tool/write/diff.hpp"
#include "tool/write/layers.hpp"
#include "tool/write/listing.hpp"
#include "tool/write/records.hpp"

namespace profwire::tool {
namespace {

// `figure_key` is the key that "old_" and "new_" are put in front of, such as "time_us" for a row
// or "total_us" for a total.
Record change_entries(const Change& change, const Unit& unit, std::string_view figure_key) {
  const std::string suffix(unit.key_suffix());
  Record record{{"status", status_name(change.status(), unit.metric)},
                {"noise", change.is_noise()},
                {"old_" + std::string(figure_key), value_or_null(change.before)},
                {"new_" + std::string(figure_key), value_or_null(change.after)},
                {"change_" + suffix, change.amount()},
                {"change_percent", value_or_null(change.percent())}};
  if (unit.metric == Metric::time) {
    record.push_back({"stddev_" + suffix, value_or_null(change.stddev)});
  }
  return record;
}

bool has_layers(const Comparison& comparison) {
  return comparison.old_profile.has_layers || comparison.new_profile.has_layers;
}

Record change_record(const Change& change, const Comparison& comparison) {
  const Unit& unit = comparison.unit;
  Record record = change_entries(change, unit, unit.row_key());
  record.insert(record.begin(), {{"name", change.name}, {"type", text_or_null(change.type)}});
  record.push_back({"old_name", change.before ? RecordValue(change.old_name) : RecordValue()});
  const Row* const row = change.row();
  if (comparison.new_profile.has_unfolded_stages)
    record.push_back({"stage", text_or_null(row != nullptr ? row->stage : "")});
  if (!has_layers(comparison)) return record;
  const Layer* const layer = row != nullptr ? row->work.layer : nullptr;
  record.push_back({"layer", text_or_null(layer != nullptr ? layer->name : "")});
  record.push_back({"cause", text_or_null(unit.metric == Metric::time ? change.cause() : "")});
  add_layer_entries(change.old_row, unit, "old_", record);
  add_layer_entries(change.new_row, unit, "new_", record);
  return record;
}

std::size_t count_to_write(const ComparedSection& compared, std::optional<std::size_t> row_limit) {
  return std::min(compared.changes.size(), row_limit.value_or(SIZE_MAX));
}

void add_total_and_changes(const Comparison& comparison, const ComparedSection& compared,
                           std::optional<std::size_t> row_limit, JsonWriter& json) {
  const Unit& unit = comparison.unit;
  json.add_entries(change_entries(compared.total, unit, unit.total_key()));
  if (const auto& filter = comparison.selection.filter) {
    Record record{{"pattern", *filter}};
    if (!compared.changes.empty()) {
      const Record change = change_entries(compared.kept, unit, unit.total_key());
      record.insert(record.end(), change.begin(), change.end());
    }
    json.add_record(record, "filter");
  }
  json.add_entries({{"row_count", static_cast<double>(compared.changes.size())}});
  json.begin_array("rows");
  for (std::size_t i = 0; i != count_to_write(compared, row_limit); ++i) {
    json.add_record(change_record(compared.changes[i], comparison));
  }
  json.end();
}

}  // namespace

void write_diff_csv(const Comparison& comparison, std::optional<std::size_t> row_limit,
                    Output& output) {
  write_csv_keys(change_record({}, comparison), output);
  const ComparedSection& run = comparison.sections.front();
  for (std::size_t i = 0; i != count_to_write(run, row_limit); ++i) {
    write_csv_values(change_record(run.changes[i], comparison), output);
  }
}

void write_diff_json(const Comparison& comparison, std::optional<std::size_t> row_limit,
                     Output& output) {
  JsonWriter json(output);
  json.begin_object();
  json.add_entries({{"old_type", comparison.old_profile.message_type},
                    {"new_type", comparison.new_profile.message_type},
                    {"metric", metric_name(comparison.unit.metric)},
                    {"by", grouping_name(comparison.selection.by)}});
  json.add_entries({{"name", text_or_null(comparison.new_profile.model_name)}});
  add_models_left_out(comparison.new_profile, json);
  const std::optional<double> old_arena = comparison.old_profile.arena_bytes;
  const std::optional<double> new_arena = comparison.new_profile.arena_bytes;
  if (old_arena && new_arena) {
    json.add_entries({{"old_arena_bytes", *old_arena}, {"new_arena_bytes", *new_arena}});
  }
  if (has_layers(comparison)) {
    json.add_entries({{"old_total_macs", value_or_null(comparison.old_profile.total_macs())},
                      {"new_total_macs", value_or_null(comparison.new_profile.total_macs())}});
  }
  if (const auto& whole = comparison.whole_run) {
    const std::string key = "mean_" + std::string(comparison.unit.key_suffix());
    json.add_record(change_entries(*whole, comparison.unit, key), "whole_run");
  }
  add_total_and_changes(comparison, comparison.sections.front(), row_limit, json);
  json.begin_array("breakdowns");
  for (const ComparedSection& compared : comparison.sections) {
    const Section& section = *compared.section;
    if (section.role == Role::run) continue;
    json.begin_object();
    json.add_entries(breakdown_entries(section));
    add_total_and_changes(comparison, compared, row_limit, json);
    json.end();
  }
  json.end();
  json.end();
}

}  // namespace profwire::tool
