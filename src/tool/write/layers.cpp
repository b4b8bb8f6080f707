#include "tool/write/layers.hpp"

#include <algorithm>
#include <cmath>

#include "tool/common/numbers.hpp"
#include "tool/profile/titles.hpp"

namespace profwire::tool {

void add_layer_entries(const Row* row, const Unit& unit, const std::string& prefix,
                       Record& record) {
  const Row blank;
  const Row& shown = row != nullptr ? *row : blank;
  const Work& work = shown.work;
  const Layer* const layer = work.layer;
  record.insert(record.end(),
                {{prefix + "layer", layer != nullptr ? text_or_null(layer->name) : RecordValue()},
                 {prefix + "input_shapes", layer != nullptr ? &layer->inputs : RecordValue()},
                 {prefix + "output_shapes", layer != nullptr ? &layer->outputs : RecordValue()},
                 {prefix + "macs", value_or_null(work.macs)},
                 {prefix + "constant_bytes", value_or_null(work.constant_bytes)},
                 {prefix + (unit.time_is_ticks ? "ticks_per_mac" : "us_per_mac"),
                  value_or_null(shown.time_per_mac())}});
}

std::string op_cell(const Row& row) {
  if (row.work.layer == nullptr || row.type.empty()) return shown_name(row.name);
  return std::string(row.type).append(":").append(split_index(row.name).index);
}

std::string layer_cell(const Row& row) {
  return std::string(row.work.layer != nullptr ? row.work.layer->first_name() : "");
}

std::string shape_cell(const Shapes& shapes) {
  if (shapes.empty() || shapes.front() == nullptr) return {};
  std::string text;
  for (const std::int32_t size : *shapes.front()) {
    text.append(text.empty() ? "" : "x").append(std::to_string(size));
  }
  return text.empty() ? "scalar" : text;
}

std::string macs_cell(std::optional<double> macs) {
  return macs ? Unit{Metric::flops}.cell(*macs) : "";
}

std::string time_per_mac_heading(const Unit& unit) {
  return unit.time_is_ticks ? "TICKS/MAC" : "NS/MAC";
}

// It has three significant digits.
std::string time_per_mac_cell(const Row& row, const Unit& unit) {
  const std::optional<double> rate = row.time_per_mac();
  if (!rate || unit.metric != Metric::time) return {};
  const double shown = unit.time_is_ticks ? *rate : *rate * 1e3;
  const double decimals = shown > 0 ? 2 - std::floor(std::log10(shown)) : 0;
  return with_commas(shown, static_cast<int>(std::clamp(decimals, 0.0, 6.0)));
}

}  // namespace profwire::tool
