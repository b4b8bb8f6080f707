// Writes the run's stacks as samples, for pprof and for flamegraph.pl. Both take only whole
// numbers, so times are in nanoseconds.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include <profwire/wire/format.hpp>

#include "tool/common/lists.hpp"
#include "tool/common/safe_text.hpp"
#include "tool/profile/wording.hpp"
#include "tool/write/export/formats.hpp"

namespace profwire::tool {
namespace {

// A metric in whole units. Each rounding error is carried over to the next frame, so that the
// counts add up to the rounded total: three times 333.3 gives 333, 334 and 333.
struct SampleType {
  Metric metric;
  double scale = metric == Metric::time ? 1e3 : 1;
  double carried = 0;

  double count_of(const StackFrame& frame) {
    const double value = frame.own[metric] * scale;
    if (value == 0) return 0;
    const double whole = std::floor(value + carried + 0.5);
    carried += value - whole;
    return whole > 0 ? whole : 0;
  }
};

// The format has no escapes. Its readers end a frame at a semicolon, skip a line that starts with
// #, and take a number after a frame's last space for a second count.
std::string folded_frame(std::string_view label) {
  std::string frame = safe_text(shown_name(label));
  std::replace(frame.begin(), frame.end(), ';', ',');
  if (frame.front() == '#' || frame.front() == ' ') frame.front() = '_';
  const std::size_t before_number = frame.find_last_not_of("0123456789.");
  if (before_number != std::string::npos && frame[before_number] == ' ') frame[before_number] = '_';
  return frame;
}

std::string varint(std::uint64_t value) {
  std::uint8_t bytes[detail::max_varint_size];
  return {bytes, detail::write_varint(bytes, value)};
}

std::string number_field(std::uint32_t number, std::uint64_t value) {
  return varint(detail::make_tag(number, WireType::varint)) + varint(value);
}

std::string bytes_field(std::uint32_t number, const std::string& bytes) {
  return varint(detail::make_tag(number, WireType::length_delimited)) + varint(bytes.size()) +
         bytes;
}

// The encoded lists of profile.proto's Profile that others refer to by number.
class PprofTables {
 public:
  PprofTables() { string_id(""); }

  std::uint64_t string_id(std::string_view text) {
    const auto [entry, is_new] = string_ids_.try_emplace(safe_text(text), string_ids_.size());
    if (is_new) strings_ += bytes_field(6, entry->first);
    return entry->second;
  }

  // A name has one Location and one Function, with the same id. The function has no system_name, so
  // that pprof does not try to demangle the name as C++.
  std::uint64_t location_id(std::string_view name) {
    const auto [entry, is_new] =
        location_ids_.try_emplace(string_id(name), location_ids_.size() + 1);
    if (!is_new) return entry->second;
    const std::string id = number_field(1, entry->second);
    locations_ += bytes_field(4, id + number_field(2, 1) + bytes_field(4, id));  // mapping_id, line
    functions_ += bytes_field(5, id + number_field(2, entry->first));            // name
    return entry->second;
  }

  // A ValueType or a Label, each of which is two strings.
  std::string pair_field(std::uint32_t number, std::string_view key, std::string_view text) {
    if (text.empty()) return {};
    const std::string first = number_field(1, string_id(key));
    return bytes_field(number, first + number_field(2, string_id(text)));
  }

  // Unless a Mapping has_functions, pprof looks for a binary to symbolize.
  std::string encoded() const {
    return bytes_field(3, number_field(1, 1) + number_field(7, 1)) + locations_ + functions_ +
           strings_;
  }

 private:
  std::map<std::string, std::uint64_t> string_ids_;
  std::map<std::uint64_t, std::uint64_t> location_ids_;
  std::string strings_, locations_, functions_;
};

}  // namespace

ExitStatus write_folded(const ExportJob& job, const Stacks& stacks) {
  SampleType type{job.unit.metric};
  std::vector<std::string> frames(stacks.tree.size());
  for (Tree::Id id = 1; id != stacks.tree.size(); ++id) {
    frames[id] = folded_frame(stacks.tree[id].label);
    const double count = type.count_of(stacks.frames[id]);
    if (count == 0) continue;
    std::string line;
    for (const Tree::Id step : path_to(stacks.tree, id))
      line.append(frames[step]) += step == id ? ' ' : ';';
    char digits[96];
    std::snprintf(digits, sizeof digits, "%.0f\n", count);
    if (!job.output.write(line + digits)) break;
  }
  return ExitStatus::done;
}

ExitStatus write_pprof(const ExportJob& job, const Stacks& stacks) {
  PprofTables tables;
  const auto comment = bytes_field(13, varint(tables.string_id(describe_profile(job.profile))));
  std::string bytes;
  std::vector<SampleType> types;
  for (const Metric metric : all_metrics) {
    if (metric != job.unit.metric && !job.profile.run().has_metric[metric]) continue;
    if (Unit{metric, job.unit.time_is_ticks}.is_ticks()) continue;
    const std::string name(metric_name(metric));
    types.push_back({metric});
    if (stacks.frames[Tree::root].total[metric] * types.back().scale >= 9e18) {
      return job.error("its " + name + " is too large for pprof's 64 bits");
    }
    constexpr PerMetric<const char*> units{{"nanoseconds", "bytes", "count", "count"}};
    bytes += tables.pair_field(1, name, units[metric]);  // sample_type
  }
  std::vector<std::uint64_t> location_ids(stacks.tree.size());
  for (Tree::Id id = 1; id != stacks.tree.size(); ++id) {
    const StackFrame& frame = stacks.frames[id];
    const auto is_used = [&](const SampleType& type) { return frame.own[type.metric] != 0; };
    if (!has_any(types, is_used)) continue;
    std::string locations, values;
    for (Tree::Id step = id; step != Tree::root; step = stacks.tree[step].parent) {
      // pprof merges frames that have the same name, so an op has its whole name.
      const Row* const row = stacks.frames[step].row;
      const std::string_view name = row != nullptr ? row->name : stacks.tree[step].label;
      if (location_ids[step] == 0) location_ids[step] = tables.location_id(shown_name(name));
      locations += varint(location_ids[step]);
    }
    for (SampleType& type : types)
      values += varint(static_cast<std::uint64_t>(type.count_of(frame)));
    std::string labels = tables.pair_field(3, "type", frame.row->type);
    if (const Layer* const layer = frame.row->work.layer)
      labels += tables.pair_field(3, "layer", layer->name);
    bytes += bytes_field(2, bytes_field(1, locations) + bytes_field(2, values) + labels);  // sample
  }
  const std::string default_type = number_field(14, tables.string_id(metric_name(job.unit.metric)));
  job.output.write(bytes + tables.encoded() + comment + default_type);
  return ExitStatus::done;
}

}  // namespace profwire::tool
