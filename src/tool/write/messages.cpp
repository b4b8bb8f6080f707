#include "tool/write/messages.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <profwire/firmware/detail/dump_schema.hpp>
#include <profwire/hosted/encode_to.hpp>

namespace profwire::tool {
namespace {

// Rounds a figure that is not negative, and keeps it under 2^63.
std::int64_t to_int64(double figure) { return std::llround(std::min(figure, 9e18)); }

void write_times(const Row& row, double runs, tflite_profiling::OpProfilingStat& stat) {
  const double calls = row.calls.value_or(1);
  const auto set = [](Optional<std::int64_t>& field, std::optional<double> time) {
    if (time) field = to_int64(*time);
  };
  set(stat.first, row.call_times.first);
  set(stat.last, row.call_times.last);
  set(stat.min, row.call_times.min);
  set(stat.max, row.call_times.max);
  stat.sum = to_int64(row.figures[Metric::time] * runs);
  const std::int64_t count = to_int64(calls * runs);
  if (count == 0) return;
  stat.count = count;
  // The sum and the extremes were each rounded, which can leave the quotient below the least.
  stat.avg = std::max(*stat.sum / count, *stat.min);
  if (!row.stddev && !row.call_times.max) return;
  const double stddev = row.stddev.value_or(0) / std::sqrt(calls);
  stat.stddev = static_cast<float>(stddev);
  stat.variance = static_cast<float>(stddev * stddev);
}

void write_row(const Row& row, double runs, tflite_profiling::OpProfileData& op,
               GrowingArena& arena) {
  const double calls = row.calls.value_or(1);
  op.name = borrow(row.name);
  if (!row.type.empty()) op.node_type = borrow(row.type);
  op.times_called = to_int64(std::floor(calls));
  write_times(row, runs, op.inference_microseconds.ensure(arena));
  if (row.figures[Metric::memory] == 0 || calls == 0) return;
  auto& memory = op.mem_kb.ensure(arena);
  memory.last = memory.avg = to_int64(row.figures[Metric::memory] / 1024 / calls);
}

void add_low_ticks(const Profile& profile, detail::dump::Facts& facts, GrowingArena& arena) {
  const auto in_ticks = tflite_message_of(profile, arena);
  for (const auto* const model : {&*in_ticks.init_profile, &*in_ticks.runtime_profile}) {
    for (const auto& subgraph : model->subgraph_profiles) {
      for (const auto& op : subgraph.per_op_profiles) {
        const auto& stat = *op.inference_microseconds;
        for (const std::int64_t ticks : {*stat.first, *stat.min, *stat.max, *stat.sum}) {
          const auto low = static_cast<std::uint32_t>(ticks & detail::dump::low_ticks_mask);
          facts.low_ticks.add(arena, low);
        }
      }
    }
  }
}

void add_whole_runs(const WholeRun& whole, detail::dump::Stat& stat) {
  if (whole.min) stat.min = to_int64(*whole.min);
  if (whole.max) stat.max = to_int64(*whole.max);
  stat.count = to_int64(static_cast<double>(whole.runs));
  // A console's mean has six digits, which can put it just outside the extremes.
  const double mean =
      std::fmin(std::fmax(whole.mean, whole.min.value_or(0)), whole.max.value_or(whole.mean));
  stat.sum = to_int64(mean * static_cast<double>(whole.runs));
}

}  // namespace

Result<Losses> write_message(const KnownType& type, const void* message, std::size_t index,
                             const Options& options, Output& output) {
  const bool is_delimited = options.input.delimited;
  if (options.convert.to == Form::text) {
    if (is_delimited) output.write(std::string(message_heading) + std::to_string(index + 1) + '\n');
    TextOptions text;
    text.max_depth = UINT32_MAX;
    return detail::write_text(type.descriptor(), message, detail::erase_sink(output), text);
  }
  if (options.convert.to == Form::json) {
    JsonOptions json;
    json.max_depth = UINT32_MAX;
    json.proto_names = options.convert.proto_names;
    json.sort_maps = options.convert.sort_maps;
    json.compact = is_delimited;
    const auto losses =
        detail::write_json(type.descriptor(), message, detail::erase_sink(output), json);
    if (is_delimited) output.write("\n");
    return losses;
  }
  EncodeOptions encoding = unchecked_encoding();
  encoding.sort_maps = options.convert.sort_maps;
  std::string bytes;
  if (const Status status = type.encode(message, bytes, encoding); !status.ok()) return status;
  if (is_delimited) {
    std::uint8_t length[detail::max_varint_size];
    detail::write_varint(length, bytes.size());
    output(Bytes(length, detail::varint_size(bytes.size())));
  }
  output.write(bytes);
  return Losses();
}

tflite_profiling::BenchmarkProfilingData tflite_message_of(const Profile& profile,
                                                           GrowingArena& arena) {
  tflite_profiling::BenchmarkProfilingData message;
  if (!profile.model_name.empty()) message.model_name = borrow(profile.model_name);
  for (const Section& section : profile.sections) {
    auto& model = (section.is_initialization() ? message.init_profile : message.runtime_profile)
                      .ensure(arena);
    Repeated<tflite_profiling::OpProfileData>* ops = nullptr;
    if (section.role == Role::delegate ||
        (section.role == Role::subgraph_initialization && !section.subgraph_index)) {
      ops = &model.delegate_profiles.add(arena).per_op_profiles;
    } else {
      const auto position = static_cast<std::int32_t>(model.subgraph_profiles.size());
      auto& subgraph = model.subgraph_profiles.add(arena);
      subgraph.subgraph_index = section.subgraph_index.value_or(position);
      // A device names no run, and a reader calls an unnamed one "main" again.
      const bool is_unnamed = profile.timed_by == TimedBy::device && section.name == "main";
      if (!is_unnamed) subgraph.subgraph_name = borrow(section.name);
      ops = &subgraph.per_op_profiles;
    }
    if (profile.has_only_whole_runs && section.role == Role::run) continue;
    for (const Row& row : section.rows) {
      auto& op = ops->add(arena);
      write_row(row, profile.runs_of(section), op, arena);
      op.run_order = to_int64(row.run_order.value_or(static_cast<double>(ops->size() - 1)));
    }
  }
  return message;
}

std::string encoded_facts_of(const Profile& profile, const Doubts& doubts) {
  GrowingArena arena;
  detail::dump::Payload payload;
  // One of several reports needs its name, to be told from the others.
  if (profile.dump_number != 0 && !profile.name_of_model().empty())
    payload.model_name = borrow(profile.name_of_model());
  payload.runtime_profile.ensure(arena).has_facts = true;
  auto& facts = payload.facts.ensure(arena);
  const auto set_if = [](Optional<bool>& field, bool holds) {
    if (holds) field = true;
  };
  facts.runs = profile.runs;
  if (profile.dropped_events != 0) facts.dropped_events = profile.dropped_events;
  set_if(facts.in_ticks, profile.lacks_tick_rate());
  if (profile.tick_hz != 0) facts.tick_hz = static_cast<std::uint32_t>(profile.tick_hz);
  if (profile.arena_bytes) facts.arena_bytes = *profile.arena_bytes;
  set_if(facts.has_several_arenas, profile.has_several_arenas);
  if (const auto& whole = profile.whole_run) {
    add_whole_runs(*whole, facts.whole_runs.ensure(arena));
    set_if(facts.ops_include_warmup, whole->rows_include_warmup);
  }
  if (profile.in_ticks && profile.tick_hz != 0 && profile.tick_hz != 1'000'000) {
    add_low_ticks(profile, facts, arena);
  }
  for (const std::string& doubt : doubts) facts.doubts.add(arena, borrow(doubt));
  if (const auto& recorder = profile.recorder) {
    if (recorder->counter_bits != 0) facts.counter_bits = recorder->counter_bits;
    set_if(facts.has_late_events, recorder->has_late_events);
    set_if(facts.has_mixed_rates, recorder->has_mixed_rates);
    set_if(facts.lacks_initialization, recorder->lacks_initialization);
    set_if(facts.has_uneven_stages, profile.has_uneven_stages);
    for (const Section& section : profile.sections) {
      if (section.role != Role::stage) continue;
      facts.stages.add(arena, static_cast<std::uint32_t>(section.subgraph_index.value_or(0)));
    }
  } else {
    const bool is_of_a_device = profile.timed_by == TimedBy::device;
    (is_of_a_device ? facts.is_from_micro_profiler : facts.is_from_benchmark_model) = true;
    const std::optional<SlowestRun>& slowest = profile.run().slowest_run;
    if (slowest && !slowest->is_upper_bound) facts.slowest_ops = slowest->time;
    set_if(facts.may_lack_its_start, profile.may_lack_its_start);
    set_if(facts.may_lack_its_end, profile.may_lack_its_end);
  }
  std::string bytes;
  static_cast<void>(encode_to(payload, bytes));  // It is smaller than the log, and always valid.
  return bytes;
}

}  // namespace profwire::tool
