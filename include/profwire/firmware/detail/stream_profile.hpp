// Writes a recording as a BenchmarkProfilingData, with the streaming writer. The top-level ops are
// subgraph 0. The ops nested in an op are a further subgraph, like the body of TFLite's WHILE.
#pragma once

#include <profwire/codec/stream_writer.hpp>
#include <profwire/firmware/detail/decimal.hpp>
#include <profwire/firmware/detail/dump_schema.hpp>
#include <profwire/firmware/detail/recording.hpp>
#include <profwire/firmware/detail/statistics.hpp>

namespace profwire::detail {

// `bare` has only TFLite's fields. `dump` is the payload of console frames, and adds each op's
// ticks, the whole runs' times and the arena's size.
enum class ProfileKind : std::uint8_t { bare, dump };

inline namespace PROFWIRE_DETAIL_ENGINE {

// The lambdas that lead to write_stat() are forced inline, because each would add a stack frame
// where the stack is deepest.
class ProfileStreamer {
 public:
  ProfileStreamer(const Recording& recording, const Optional<Str>& model_name, ProfileKind kind)
      : recording_(recording), model_name_(model_name), kind_(kind) {}

  PROFWIRE_DETAIL_INLINE void write_to(StreamOutput& out) const {
    stream_message<dump::Payload>(
        out,
        [this](StreamWriter<dump::Payload>& profile) PROFWIRE_DETAIL_INLINE_LAMBDA {
          profile.set(&dump::Payload::model_name, model_name_);
          profile.set(&dump::Payload::model,
                      [this](auto& model) PROFWIRE_DETAIL_INLINE_LAMBDA { write_model(model); });
          if (kind_ == ProfileKind::bare) return;
          if (recording_.run_times.count != 0) {
            profile.set(&dump::Payload::run_ticks, [this](auto& stat) { write_run_ticks(stat); });
          }
          if (recording_.arena_bytes != 0)
            profile.set(&dump::Payload::arena_bytes, recording_.arena_bytes);
          if (recording_.has_late_events()) profile.set(&dump::Payload::has_late_events, true);
        });
  }

  template <class Sink>
  Result<std::size_t> send_to(Sink& sink) const {
    const auto any_sink = erase_sink(sink);
    StreamOutput out(any_sink, {});
    write_to(out);
    return out.finish();
  }

 private:
  PROFWIRE_DETAIL_INLINE const OpTree& ops() const { return recording_.ops; }

  PROFWIRE_DETAIL_INLINE void write_run_ticks(StreamWriter<dump::Stat>& stat) const {
    const RunTimes& times = recording_.run_times;
    stat.set(&dump::Stat::min, static_cast<std::int64_t>(times.shortest));
    stat.set(&dump::Stat::max, static_cast<std::int64_t>(times.longest));
    stat.set(&dump::Stat::sum, static_cast<std::int64_t>(times.sum));
    stat.set(&dump::Stat::count, times.count);
  }

  PROFWIRE_DETAIL_INLINE void write_model(StreamWriter<dump::Model>& model) const {
    OpIndex parent = no_op_index;
    std::int32_t index = 0;
    do {
      if (parent == no_op_index || ops()[parent].first_child != no_op_index) {
        model.add(&dump::Model::subgraphs,
                  [this, parent, index](auto& graph)
                      PROFWIRE_DETAIL_INLINE_LAMBDA { write_subgraph(graph, parent, index); });
        ++index;
      }
    } while (++parent != ops().size());  // no_op_index + 1 wraps to 0, the first op
  }

  PROFWIRE_DETAIL_INLINE void write_subgraph(StreamWriter<dump::Subgraph>& graph, OpIndex parent,
                                             std::int32_t index) const {
    if (parent != no_op_index) {
      graph.set(&dump::Subgraph::name,
                [this, parent](auto& append) { write_path(append, parent); });
    }
    graph.set(&dump::Subgraph::index, index);
    for (OpIndex at = ops().first_below(parent); at != no_op_index; at = ops()[at].next) {
      if (ops()[at].sums.count != 0) {
        graph.add(&dump::Subgraph::ops,
                  [this, at](auto& entry) PROFWIRE_DETAIL_INLINE_LAMBDA { write_op(entry, at); });
      }
    }
  }

  PROFWIRE_DETAIL_INLINE void write_op(StreamWriter<dump::Op>& entry, OpIndex at) const {
    const OpNode& op = ops()[at];
    entry.set(&dump::Op::node_type, borrow(op.tag));
    // A dump may need the statistics twice: in ticks, which a rate of 0 gives, and then in
    // microseconds. A loop keeps the inlined write_stat() from being in flash twice.
    const bool adds_ticks = kind_ == ProfileKind::dump && recording_.rounds_to_microseconds();
    for (std::uint32_t hz = adds_ticks ? 0 : recording_.tick_hz;; hz = recording_.tick_hz) {
      entry.add(&dump::Op::times, [&op, hz](auto& stat) PROFWIRE_DETAIL_INLINE_LAMBDA {
        write_stat(stat, op.sums, hz);
      });
      if (hz == recording_.tick_hz) break;
    }
    entry.set(&dump::Op::times_called, op.sums.count / ops().runs());
    entry.set(&dump::Op::name, [this, at](auto& append) { write_name(append, at); });
    entry.set(&dump::Op::run_order, index_of(at));
  }

  // The stack is deepest here, so each figure is computed just before it is written.
  PROFWIRE_DETAIL_INLINE static void write_stat(StreamWriter<dump::Stat>& stat, const OpSums& sums,
                                                std::uint32_t hz) {
    stat.set(&dump::Stat::first, to_microseconds(sums.first, hz));
    stat.set(&dump::Stat::last, to_microseconds(sums.last, hz));
    stat.set(&dump::Stat::avg, average(sums, hz));
    const Spread spread = spread_of(sums, hz);
    stat.set(&dump::Stat::stddev, spread.deviation);
    stat.set(&dump::Stat::variance, spread.variance);
    stat.set(&dump::Stat::min, to_microseconds(sums.shortest, hz));
    stat.set(&dump::Stat::max, to_microseconds(sums.longest, hz));
    stat.set(&dump::Stat::sum, to_microseconds(sums.sum, hz));
    stat.set(&dump::Stat::count, sums.count);
  }

  // Returns a top-level op's position in the run, or a nested op's index among its siblings.
  PROFWIRE_DETAIL_NOINLINE std::uint32_t index_of(OpIndex op) const {
    if (ops()[op].parent == no_op_index) return ops()[op].position;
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
  ProfileKind kind_;
};

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail
