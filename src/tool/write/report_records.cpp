// Writes the reports of top and diff as CSV or JSON. Released keys, and the order of the columns,
// must not change.
#include <string>
#include <utility>

#include "tool/write/records.hpp"
#include "tool/write/reports.hpp"

namespace profwire::tool {
namespace {

void append(Record& record, const Record& more) {
  record.insert(record.end(), more.begin(), more.end());
}

template <class Value>
RecordValue value_if(bool is_known, Value value) {
  return is_known ? RecordValue(value) : RecordValue();
}

std::string_view grouping_name(Grouping by) {
  return by == Grouping::op ? "op" : (by == Grouping::type ? "type" : "scope");
}

JsonText json_shapes(const Shapes& shapes) {
  std::string text = "[";
  for (const Shape* const shape : shapes) {
    text.append(text.size() == 1 ? "" : ", ");
    text += shape == nullptr ? "null" : '[' + shape_text(*shape, ", ") + ']';
  }
  return {text + ']'};
}

Record layer_entries(const Row& row, const Unit& unit, const std::string& prefix) {
  const Layer* const layer = row.work.layer;
  return {{prefix + "layer", text_or_null(layer != nullptr ? layer->name : "")},
          {prefix + "input_shapes", layer != nullptr ? json_shapes(layer->inputs) : RecordValue()},
          {prefix + "output_shapes",
           layer != nullptr ? json_shapes(layer->outputs) : RecordValue()},
          {prefix + "macs", row.work.macs},
          {prefix + "constant_bytes", row.work.constant_bytes},
          {prefix + (unit.time_is_ticks ? "ticks_per_mac" : "us_per_mac"), row.time_per_mac()}};
}

// Adds as many of the `count` rows as -n allows.
template <class RecordAt>
void add_json_rows(std::size_t count, RowLimit limit, JsonWriter& json, RecordAt record_at) {
  json.add("row_count", count);
  json.begin_array("rows");
  for (std::size_t i = 0; i != within(limit, count); ++i) json.add_record(record_at(i));
  json.end();
}

// Adds the run's entries and then the breakdowns, and ends the report.
template <class Sections, class AddEntries>
void add_json_sections(const Sections& sections, JsonWriter& json, AddEntries add_entries) {
  add_entries(sections.front());
  json.begin_array("breakdowns");
  for (std::size_t i = 1; i != sections.size(); ++i) {
    const Section& section = *sections[i].section;
    json.begin_object();
    json.add("kind", role_spec(section.role).kind);
    json.add("name", text_or_null(section.name));
    json.add("in_total", section.accounting() == Accounting::in_the_total);
    add_entries(sections[i]);
    json.end();
  }
  json.end();
  json.end();
}

// The run always has the ranked metric, even if it has no rows.
bool lists_metric(const TopReport& top, const Section& section, Metric metric) {
  return section.has_metric[metric] || (metric == top.unit.metric && section.role == Role::run);
}

// Past the last row, this gives a blank one, whose keys make the header.
Record ranked_record(const TopReport& top, const RankedSection& ranked, std::size_t i) {
  const Row row = i < ranked.rows.size() ? ranked.rows[i] : Row();
  const Unit time{Metric::time, top.unit.time_is_ticks};
  Record record{{"name", row.name}, {"type", text_or_null(row.type)}};
  for (const Metric metric : all_metrics) {
    if (!lists_metric(top, *ranked.section, metric)) continue;
    record.push_back({Unit{metric, time.time_is_ticks}.row_key(), row.figures[metric]});
    if (metric == Metric::time) record.push_back({time.key("stddev"), row.stddev});
  }
  record.push_back({"calls", row.calls});
  if (top.selection.by != Grouping::op)
    record.push_back({"ops", value_if(row.op_count != 0, row.op_count)});
  const bool has_shares = ranked.total > 0 && i < ranked.rows.size();
  record.push_back(
      {"share", value_if(has_shares, share_of(row.figures[top.unit.metric], ranked.total))});
  record.push_back({"cumulative_share", has_shares ? ranked.cumulative_shares[i] : RecordValue()});
  if (lists_metric(top, *ranked.section, Metric::time)) {
    append(record,
           {{time.key("min"), row.call_times.min},
            {time.key("max"), row.call_times.max},
            {time.key("first"), row.call_times.first},
            {"run_order", row.run_order},
            {time.key("cpu"), row.parts ? row.parts->cpu : RecordValue()},
            {time.key("accelerator"), row.parts ? row.parts->accelerator : RecordValue()}});
  }
  if (top.profile.has_unfolded_stages) record.push_back({"stage", text_or_null(row.stage)});
  if (top.profile.has_layers) append(record, layer_entries(row, time, ""));
  return record;
}

// `key` is that of the figure, which "old_" and "new_" are put in front of.
Record change_entries(const Change& change, const Unit& unit, const std::string& key) {
  Record record{{"status", change.status(unit.metric)},
                {"noise", change.is_noise()},
                {"old_" + key, change.before},
                {"new_" + key, change.after},
                {unit.key("change"), change.amount()},
                {"change_percent", change.percent()}};
  if (unit.metric == Metric::time) record.push_back({unit.key("stddev"), change.stddev});
  return record;
}

Record change_record(const Change& change, const Comparison& comparison) {
  const Unit& unit = comparison.unit;
  const Row blank;
  const Row& old_row = change.old_row != nullptr ? *change.old_row : blank;
  const Row& new_row = change.new_row != nullptr ? *change.new_row : blank;
  const Row& row = change.after ? new_row : old_row;
  Record record{{"name", row.name}, {"type", text_or_null(row.type)}};
  append(record, change_entries(change, unit, unit.row_key()));
  record.push_back({"old_name", value_if(change.before.has_value(), old_row.name)});
  if (comparison.new_profile.has_unfolded_stages)
    record.push_back({"stage", text_or_null(row.stage)});
  if (!comparison.old_profile.has_layers && !comparison.new_profile.has_layers) return record;
  record.push_back(layer_entries(row, unit, "").front());
  record.push_back({"cause", text_or_null(unit.metric == Metric::time ? change.cause() : "")});
  append(record, layer_entries(old_row, unit, "old_"));
  append(record, layer_entries(new_row, unit, "new_"));
  return record;
}

}  // namespace

void add_models_left_out(const Profile& profile, JsonWriter& json) {
  if (profile.models_left_out.empty()) return;
  json.begin_array("models_left_out");
  for (const auto& name : profile.models_left_out) json.add_record({{"name", text_or_null(name)}});
  json.end();
}

void write_top_csv(const TopReport& top, Output& output) {
  const RankedSection& run = top.sections.front();
  const auto record_at = [&](std::size_t i) {
    Record record = ranked_record(top, run, i);
    if (top.series != nullptr) record.push_back({"dump", top.series->dump});
    return record;
  };
  const std::string keys = csv_keys(record_at(run.rows.size()));
  if (top.series == nullptr || std::exchange(top.series->last_csv_header, keys) != keys)
    output.write(keys);
  for (std::size_t i = 0; i != within(top.row_limit, run.rows.size()); ++i)
    output.write(csv_values(record_at(i)));
}

void write_top_json(const TopReport& top, Output& output) {
  const Profile& profile = top.profile;
  const Unit& unit = top.unit;
  JsonWriter json(output, top.series != nullptr);
  json.begin_object();
  if (top.series != nullptr) json.add("dump", top.series->dump);
  json.add("type", profile.message_type);
  json.add("name", text_or_null(profile.model_name));
  json.add("metric", metric_name(unit.metric));
  json.add("by", grouping_name(top.selection.by));
  json.add("runs", value_if(profile.runs != 0, profile.runs));
  add_models_left_out(profile, json);
  if (profile.dropped_events != 0) json.add("dropped_events", profile.dropped_events);
  if (profile.arena_bytes) json.add("arena_bytes", *profile.arena_bytes);
  if (const auto& whole = profile.whole_run) {
    const Unit time{Metric::time, profile.in_ticks};
    json.add_record({{"runs", whole->runs},
                     {time.key("mean"), whole->mean},
                     {time.key("min"), whole->min},
                     {time.key("max"), whole->max},
                     {time.key("between_ops"), whole->between_ops}},
                    "whole_run");
  }
  if (top.totals) {
    json.add_record({{"count", profile.measurements.size()},
                     {unit.key("min"), top.totals->min},
                     {unit.key("max"), top.totals->max},
                     {unit.key("stddev"), top.totals->stddev}},
                    "totals");
  }
  add_json_sections(top.sections, json, [&](const RankedSection& ranked) {
    const Section& section = *ranked.section;
    for (const Metric metric : all_metrics) {
      if (!lists_metric(top, section, metric)) continue;
      json.add(Unit{metric, unit.time_is_ticks}.key("total"), section.total(metric));
    }
    if (profile.has_layers) {
      json.add("total_macs",
               section.role == Role::run ? profile.total_macs() : section.total_macs());
    }
    if (top.selection.filter) {
      const auto share = value_if(ranked.total > 0, share_of(ranked.kept_total, ranked.total));
      Record record{{"pattern", *top.selection.filter}, {unit.key("total"), ranked.kept_total}};
      record.push_back({"share", share});
      json.add_record(record, "filter");
    }
    const auto record_at = [&](std::size_t i) { return ranked_record(top, ranked, i); };
    add_json_rows(ranked.rows.size(), top.row_limit, json, record_at);
  });
}

void write_diff_csv(const Comparison& comparison, RowLimit row_limit, Output& output) {
  output.write(csv_keys(change_record({}, comparison)));
  const std::vector<Change>& changes = comparison.sections.front().changes;
  for (std::size_t i = 0; i != within(row_limit, changes.size()); ++i) {
    output.write(csv_values(change_record(changes[i], comparison)));
  }
}

void write_diff_json(const Comparison& comparison, RowLimit row_limit, Output& output) {
  const Profile& before = comparison.old_profile;
  const Profile& after = comparison.new_profile;
  const Unit& unit = comparison.unit;
  JsonWriter json(output);
  json.begin_object();
  json.add("old_type", before.message_type);
  json.add("new_type", after.message_type);
  json.add("metric", metric_name(unit.metric));
  json.add("by", grouping_name(comparison.selection.by));
  json.add("name", text_or_null(after.model_name));
  add_models_left_out(after, json);
  if (before.arena_bytes && after.arena_bytes) {
    json.add("old_arena_bytes", *before.arena_bytes);
    json.add("new_arena_bytes", *after.arena_bytes);
  }
  if (before.has_layers || after.has_layers) {
    json.add("old_total_macs", before.total_macs());
    json.add("new_total_macs", after.total_macs());
  }
  if (const auto& whole = comparison.whole_run) {
    json.add_record(change_entries(*whole, unit, unit.key("mean")), "whole_run");
  }
  add_json_sections(comparison.sections, json, [&](const ComparedSection& compared) {
    const std::vector<Change>& changes = compared.changes;
    json.add_entries(change_entries(compared.total, unit, unit.key("total")));
    if (comparison.selection.filter) {
      Record record{{"pattern", *comparison.selection.filter}};
      if (!changes.empty()) append(record, change_entries(compared.kept, unit, unit.key("total")));
      json.add_record(record, "filter");
    }
    const auto record_at = [&](std::size_t i) { return change_record(changes[i], comparison); };
    add_json_rows(changes.size(), row_limit, json, record_at);
  });
}

}  // namespace profwire::tool
