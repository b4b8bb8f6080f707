// Writes a profile in pprof's format, with a sample for each stack and a sample type for each
// metric.
#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <profwire/hosted/encode_to.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "tool/common/safe_text.hpp"
#include "tool/profile/titles.hpp"
#include "tool/write/export/carried_rounding.hpp"
#include "tool/write/export/formats.hpp"
#include "tool/write/export/pprof_messages.hpp"

namespace profwire::tool {
namespace {

// This is a little under the largest int64, which leaves room for rounding.
constexpr double max_sample_total = 9e18;

struct SampleType {
  Metric metric;
  std::string_view unit;
  double scale;
  CarriedRounding to_whole;
};

// Chooses the finest unit in which the total fits in an int64. The result is empty if there is
// none.
std::optional<SampleType> sample_type_for(Metric metric, double total) {
  const SampleType choices[] = {
      {Metric::time, "nanoseconds", 1e3, {}},
      {Metric::time, "microseconds", 1, {}},
      {Metric::time, "seconds", 1e-6, {}},
      {Metric::memory, "bytes", 1, {}},
      {Metric::params, "count", 1, {}},
      {Metric::flops, "count", 1, {}},
  };
  for (const SampleType& choice : choices) {
    if (choice.metric == metric && total * choice.scale < max_sample_total) return choice;
  }
  return std::nullopt;
}

class PprofBuilder {
 public:
  explicit PprofBuilder(const Stacks& stacks) : stacks_(stacks), locations_(stacks.tree.size()) {
    string_id("");
    // Unless a mapping says that its functions are known, pprof looks for a binary to symbolize.
    pprof::Mapping& mapping = message_.mapping.add(arena_);
    mapping.id = 1;
    mapping.has_functions = true;
  }

  void add_comment(std::string_view text) { message_.comment.add(arena_, string_id(text)); }

  void add_sample_type(const SampleType& type, bool is_default) {
    types_.push_back(type);
    pprof::ValueType& added = message_.sample_type.add(arena_);
    added.type = string_id(metric_name(type.metric));
    added.unit = string_id(type.unit);
    if (is_default) message_.default_sample_type = added.type;
  }

  // Pre: all the sample types have been added.
  void add_sample(Tree::Id id) {
    const StackFrame& frame = stacks_.frames[id];
    const auto is_used = [&](const SampleType& type) { return frame.own[type.metric] != 0; };
    if (std::none_of(types_.begin(), types_.end(), is_used)) return;

    pprof::Sample& sample = message_.sample.add(arena_);
    for (SampleType& type : types_) {
      const double value = type.to_whole(frame.own[type.metric] * type.scale);
      sample.value.add(arena_, static_cast<std::int64_t>(value));
    }
    sample.location_id.reserve(arena_, stacks_.tree[id].depth);
    for (Tree::Id step = id; step != Tree::root; step = stacks_.tree[step].parent) {
      sample.location_id.add(arena_, location_of(step));
    }
    add_label("type", frame.row->type, sample);
    if (const Layer* const layer = frame.row->work.layer) add_label("layer", layer->name, sample);
  }

  const pprof::Profile& message() const { return message_; }

 private:
  void add_label(std::string_view key, std::string_view text, pprof::Sample& sample) {
    if (text.empty()) return;
    pprof::Label& label = sample.label.add(arena_);
    label.key = string_id(key);
    label.str = string_id(text);
  }

  std::int64_t string_id(std::string_view text) {
    const auto next = static_cast<std::int64_t>(message_.string_table.size());
    const auto [entry, is_new] = strings_.try_emplace(safe_text(text), next);
    if (is_new) message_.string_table.add(arena_, entry->first);
    return entry->second;
  }

  // pprof merges frames that have the same name, so an op is given its whole name and not just the
  // last part of its path.
  std::uint64_t location_of(Tree::Id id) {
    if (locations_[id] != 0) return locations_[id];
    const Row* const row = stacks_.frames[id].row;
    const std::int64_t name =
        string_id(shown_name(row != nullptr ? row->name : stacks_.tree[id].label));
    const auto [entry, is_new] = functions_.try_emplace(name, functions_.size() + 1);
    if (is_new) {
      // system_name is left empty, so that pprof does not try to demangle the name as C++.
      pprof::Function& function = message_.function.add(arena_);
      function.id = entry->second;
      function.name = name;
      pprof::Location& location = message_.location.add(arena_);
      location.id = entry->second;
      location.mapping_id = 1;
      location.line.add(arena_).function_id = entry->second;
    }
    return locations_[id] = entry->second;
  }

  const Stacks& stacks_;
  std::vector<SampleType> types_;
  std::vector<std::uint64_t> locations_;
  std::map<std::string, std::int64_t> strings_;
  std::map<std::int64_t, std::uint64_t> functions_;
  GrowingArena arena_;
  pprof::Profile message_;
};

}  // namespace

ExitStatus write_pprof(const ExportJob& job, const Stacks& stacks) {
  PprofBuilder builder(stacks);
  builder.add_comment(describe_profile(job.profile));
  for (const Metric metric : all_metrics) {
    const bool is_default = metric == job.unit.metric;
    const bool is_ticks = Unit{metric, job.unit.time_is_ticks}.is_ticks();
    if (!is_default && (is_ticks || !job.profile.run().has_metric[metric])) continue;
    if (const auto type = sample_type_for(metric, stacks.frames[Tree::root].total[metric])) {
      builder.add_sample_type(*type, is_default);
      continue;
    }
    const std::string text =
        "the total of " + std::string(metric_name(metric)) + " is too large for pprof's 64 bits";
    if (is_default) return job.diagnostics.error(job.file, text);
    job.diagnostics.warning(job.file, text + ", and is left out");
  }
  for (Tree::Id id = 1; id != stacks.tree.size(); ++id) builder.add_sample(id);

  std::string bytes;
  if (const Status status = encode_to(builder.message(), bytes); !status.ok()) {
    return job.diagnostics.error(job.file, std::string("cannot write pprof: ") + status.message());
  }
  job.output.write(bytes);
  return ExitStatus::done;
}

}  // namespace profwire::tool
