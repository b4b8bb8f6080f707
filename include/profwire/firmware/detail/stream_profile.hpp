// Writes a recording as a BenchmarkProfilingData, with the streaming writer. The top-level ops are
// subgraph 0. The ops nested in an op are a further subgraph, like the body of TFLite's WHILE.
#pragma once

#include <profwire/codec/stream_writer.hpp>
#include <profwire/firmware/detail/decimal.hpp>
#include <profwire/firmware/detail/dump_schema.hpp>
#include <profwire/firmware/detail/statistics.hpp>
#include <profwire/firmware/recorder.hpp>

namespace profwire::detail {

// `standard` is for any protobuf reader: it has microseconds, if the rate is known, and every field
// that TFLite fills. Only profwire reads `for_frames`, which has ticks, and leaves out what follows
// from the other fields.
enum class ProfileKind : std::uint8_t { standard, for_frames };

inline namespace PROFWIRE_DETAIL_ENGINE {

// The lambdas that lead to write_stat() are forced inline, because each would add a stack frame
// where the stack is deepest.
class ProfileStreamer {
 public:
  ProfileStreamer(const Recorder& recorder, const Optional<Str>& model_name, ProfileKind kind)
      : recording_(Access::raw(recorder)),
        model_name_(model_name),
        is_standard_(kind == ProfileKind::standard),
        hz_(is_standard_ ? recording_.known_hz() : 0) {}

  PROFWIRE_DETAIL_INLINE void write_to(StreamOutput& out) const {
    stream_message<dump::Payload>(
        out,
        [this](StreamWriter<dump::Payload>& profile) PROFWIRE_DETAIL_INLINE_LAMBDA {
          profile.set(&dump::Payload::model_name, model_name_);
          if (ops().initialization().first != no_op_index) {
            profile.set(&dump::Payload::init_profile, ModelWriter{*this, true});
          }
          profile.set(&dump::Payload::runtime_profile, ModelWriter{*this, false});
          profile.set(&dump::Payload::facts, [this](auto& facts) { write_facts(facts); });
        });
  }

 private:
  PROFWIRE_DETAIL_INLINE const OpTree& ops() const { return recording_.ops; }

  // The two models share this one type, so that their code is in flash once.
  struct ModelWriter {
    const ProfileStreamer& streamer;
    bool is_initialization;

    PROFWIRE_DETAIL_INLINE void operator()(StreamWriter<dump::Model>& model) const {
      streamer.write_model(model, is_initialization);
    }
  };

  // Calls `visit(parent, first, index)` for each subgraph: the top-level list, whose parent is
  // no_op_index, and then each op's list of children.
  template <class Visit>
  PROFWIRE_DETAIL_INLINE void for_each_list(bool is_initialization, const Visit& visit) const {
    const OpTree::Part part = is_initialization ? ops().initialization() : ops().run();
    OpIndex parent = no_op_index;
    OpIndex first = part.first;
    OpIndex index = 0;
    for (OpIndex next = part.begin;; parent = next++, first = ops()[parent].first_child) {
      if (parent == no_op_index || first != no_op_index) visit(parent, first, index++);
      if (next == part.end) return;
    }
  }

  PROFWIRE_DETAIL_INLINE void write_model(StreamWriter<dump::Model>& model,
                                          bool is_initialization) const {
    const auto add = [&](OpIndex parent,
                         OpIndex first,
                         OpIndex index) PROFWIRE_DETAIL_INLINE_LAMBDA {
      model.add(&dump::Model::subgraph_profiles,
                [this, parent, first, index](auto& graph)
                    PROFWIRE_DETAIL_INLINE_LAMBDA { write_subgraph(graph, parent, first, index); });
    };
    for_each_list(is_initialization, add);
    if (is_standard_ && !is_initialization) model.set(&dump::Model::has_facts, true);
  }

  PROFWIRE_DETAIL_INLINE void write_subgraph(StreamWriter<dump::Subgraph>& graph, OpIndex parent,
                                             OpIndex first, OpIndex index) const {
    if (parent != no_op_index) {
      graph.set(&dump::Subgraph::subgraph_name,
                [this, parent](auto& append) { write_path(append, parent); });
    }
    graph.set(&dump::Subgraph::subgraph_index, index);
    for (OpIndex at = first; at != no_op_index; at = ops()[at].next) {
      if (ops()[at].sums.count != 0) {
        graph.add(&dump::Subgraph::per_op_profiles,
                  [this, at](auto& entry) PROFWIRE_DETAIL_INLINE_LAMBDA { write_op(entry, at); });
      }
    }
  }

  PROFWIRE_DETAIL_INLINE void write_op(StreamWriter<dump::Op>& entry, OpIndex at) const {
    const OpNode& op = ops()[at];
    entry.set(&dump::Op::node_type, borrow(op.tag));
    entry.set(&dump::Op::inference_microseconds,
              [this, &op](auto& stat) PROFWIRE_DETAIL_INLINE_LAMBDA { write_stat(stat, op.sums); });
    if (is_standard_) {
      entry.set(&dump::Op::times_called,
                op.sums.count / (at < ops().run().begin ? 1 : ops().runs()));
      entry.set(&dump::Op::name, [this, at](auto& append) { write_name(append, at); });
    }
    entry.set(&dump::Op::run_order, index_of(at));
  }

  // The stack is deepest here, so each figure is computed just before it is written.
  PROFWIRE_DETAIL_INLINE void write_stat(StreamWriter<dump::Stat>& stat, const OpSums& sums) const {
    stat.set(&dump::Stat::first, to_microseconds(sums.first, hz_));
    stat.set(&dump::Stat::last, to_microseconds(sums.last, hz_));
    if (is_standard_) stat.set(&dump::Stat::avg, average(sums, hz_));
    const Spread spread = spread_of(sums, hz_);
    if (is_standard_) stat.set(&dump::Stat::stddev, spread.deviation);
    stat.set(&dump::Stat::variance, spread.variance);
    stat.set(&dump::Stat::min, to_microseconds(sums.shortest, hz_));
    stat.set(&dump::Stat::max, to_microseconds(sums.longest, hz_));
    stat.set(&dump::Stat::sum, to_microseconds(sums.sum, hz_));
    stat.set(&dump::Stat::count, sums.count);
  }

  PROFWIRE_DETAIL_INLINE void write_facts(StreamWriter<dump::Facts>& facts) const {
    using dump::Facts;
    const RunTimes& times = recording_.run_times;
    facts.set(&Facts::runs, ops().runs());
    if (const std::uint32_t count = ops().dropped_or_open())
      facts.set(&Facts::dropped_events, count);
    if (hz_ == 0) facts.set(&Facts::in_ticks, true);
    if (const std::uint32_t rate = recording_.known_hz()) facts.set(&Facts::tick_hz, rate);
    std::uint32_t bits = 0;
    for (std::uint32_t mask = recording_.counter_mask; mask != 0; mask >>= 1U) ++bits;
    facts.set(&Facts::counter_bits, bits);
    if (times.count != 0) {
      facts.set(&Facts::whole_runs, [&times](auto& stat) {
        stat.set(&dump::Stat::min, static_cast<std::int64_t>(times.shortest));
        stat.set(&dump::Stat::max, static_cast<std::int64_t>(times.longest));
        stat.set(&dump::Stat::sum, static_cast<std::int64_t>(times.sum));
        stat.set(&dump::Stat::count, times.count);
      });
    }
    if (recording_.arena_bytes != 0) facts.set(&Facts::arena_bytes, recording_.arena_bytes);
    if (recording_.has_late_events()) facts.set(&Facts::has_late_events, true);
    if (times.has_mixed_rates) facts.set(&Facts::has_mixed_rates, true);
    if (ops().lacks_initialization()) facts.set(&Facts::lacks_initialization, true);
    if (hz_ != 0 && hz_ != microseconds_per_second) {
      facts.set(&Facts::low_ticks, [this](auto& append) {
        write_low_ticks(append, true);
        write_low_ticks(append, false);
      });
    }
    facts.set(&Facts::stages, [this](auto& append) {
      for_each_list(false, [&](OpIndex parent, OpIndex /*first*/, std::uint32_t index) {
        if (parent != no_op_index && ops()[parent].is_stage()) append(index);
      });
    });
    if (ops().has_uneven_stages()) facts.set(&Facts::has_uneven_stages, true);
  }

  template <class Append>
  PROFWIRE_DETAIL_NOINLINE void write_low_ticks(const Append& append,
                                                bool is_initialization) const {
    for_each_list(is_initialization, [&](OpIndex /*parent*/, OpIndex first, OpIndex /*index*/) {
      for (OpIndex at = first; at != no_op_index; at = ops()[at].next) {
        const OpSums& sums = ops()[at].sums;
        if (sums.count == 0) continue;
        const std::uint32_t all[] = {sums.first,
                                     sums.shortest,
                                     sums.longest,
                                     static_cast<std::uint32_t>(sums.sum)};
        for (const std::uint32_t ticks : all) append(ticks & dump::low_ticks_mask);
      }
    });
  }

  // Returns an op's position in its run or stage, or else its index among its siblings.
  PROFWIRE_DETAIL_NOINLINE std::uint32_t index_of(OpIndex op) const {
    if (ops().has_positions(ops()[op].parent)) return ops()[op].position;
    std::uint32_t index = 0;
    for (OpIndex at = ops()[ops()[op].parent].first_child; at != op; at = ops()[at].next) ++index;
    return index;
  }

  // Writes an op's tag and index, such as "CONV_2D:3".
  template <class Append>
  void write_name(const Append& append, OpIndex op) const {
    char suffix[1 + max_decimal_size];
    suffix[0] = ':';
    const char* const end = write_decimal(suffix + 1, index_of(op));
    append(borrow(ops()[op].tag));
    append(borrow(suffix, static_cast<std::size_t>(end - suffix)));
  }

  // Writes the names from the top-level ancestor down to `op`, such as "WHILE:3/IF:0". It climbs
  // from `op` again for each name, since recursion would make the stack's size depend on the
  // nesting.
  template <class Append>
  PROFWIRE_DETAIL_INLINE void write_path(const Append& append, OpIndex op) const {
    for (OpIndex written = no_op_index; written != op;) {
      OpIndex next = op;
      while (ops()[next].parent != written) next = ops()[next].parent;
      if (written != no_op_index) append("/");
      write_name(append, next);
      written = next;
    }
  }

  const Recording& recording_;
  const Optional<Str>& model_name_;
  bool is_standard_;
  std::uint32_t hz_;  // what the times are converted by; 0 leaves them in ticks
};

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail
