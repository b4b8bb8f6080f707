// A recording as a BenchmarkProfilingData. Top-level ops are subgraph 0, and the ops inside
// each op are a further subgraph, as with TFLite's WHILE.
#pragma once

#include <profwire/codec/stream_writer.hpp>
#include <profwire/firmware/detail/decimal.hpp>
#include <profwire/firmware/detail/dump_schema.hpp>
#include <profwire/firmware/detail/recording.hpp>
#include <profwire/firmware/detail/statistics.hpp>

namespace profwire::detail {

// What a dump adds to the bare message is the ops' ticks, the whole runs and the arena.
enum class ProfileKind : std::uint8_t { bare, dump };

inline namespace PROFWIRE_DETAIL_ENGINE {

// The lambdas on the way to the deepest point are inlined by force, as each would cost a frame.
class ProfileStreamer {
 public:
  ProfileStreamer(const Recording& recording, const Optional<Str>& model_name, ProfileKind kind)
      : recording_(recording), model_name_(model_name), kind_(kind) {}

  PROFWIRE_DETAIL_INLINE void write_to(StreamOutput& out) const {
    stream_message<Profile>(out,
                            [this](StreamWriter<Profile>& profile) PROFWIRE_DETAIL_INLINE_LAMBDA {
                              profile.set(&Profile::model_name, model_name_);
                              profile.set(&Profile::model,
                                          [this](auto& model) PROFWIRE_DETAIL_INLINE_LAMBDA {
                                            write_model(model);
                                          });
                              if (kind_ == ProfileKind::bare) return;
                              if (recording_.run_times.count != 0) {
                                profile.set(&Profile::run_ticks,
                                            [this](auto& stat) { write_run_ticks(stat); });
                              }
                              if (recording_.arena_bytes != 0)
                                profile.set(&Profile::arena_bytes, recording_.arena_bytes);
                              if (recording_.has_late_events())
                                profile.set(&Profile::has_late_events, true);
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
  using Profile = dump::Payload;
  using Model = dump::Model;
  using Subgraph = dump::Subgraph;
  using Row = dump::Op;
  using Stat = dump::Stat;

  PROFWIRE_DETAIL_INLINE const OpTable& ops() const { return recording_.ops; }

  PROFWIRE_DETAIL_INLINE void write_run_ticks(StreamWriter<Stat>& stat) const {
    const RunTimes& times = recording_.run_times;
    stat.set(&Stat::min, static_cast<std::int64_t>(times.shortest));
    stat.set(&Stat::max, static_cast<std::int64_t>(times.longest));
    stat.set(&Stat::sum, static_cast<std::int64_t>(times.sum));
    stat.set(&Stat::count, times.count);
  }

  PROFWIRE_DETAIL_INLINE void write_model(StreamWriter<Model>& model) const {
    OpIndex parent = no_op;
    std::int32_t index = 0;
    do {
      if (parent == no_op || ops()[parent].first_child != no_op) {
        model.add(&Model::subgraphs,
                  [this, parent, index](auto& graph)
                      PROFWIRE_DETAIL_INLINE_LAMBDA { write_subgraph(graph, parent, index); });
        ++index;
      }
    } while (++parent != ops().size());  // no_op wraps to the first op
  }

  PROFWIRE_DETAIL_INLINE void write_subgraph(StreamWriter<Subgraph>& graph, OpIndex parent,
                                             std::int32_t index) const {
    if (parent != no_op) {
      graph.set(&Subgraph::name, [this, parent](auto& append) { write_path(append, parent); });
    }
    graph.set(&Subgraph::index, index);
    for (OpIndex at = ops().first_below(parent); at != no_op; at = ops()[at].next) {
      if (ops()[at].sums.count != 0) {
        graph.add(&Subgraph::ops,
                  [this, at](auto& row) PROFWIRE_DETAIL_INLINE_LAMBDA { write_row(row, at); });
      }
    }
  }

  PROFWIRE_DETAIL_INLINE void write_row(StreamWriter<Row>& row, OpIndex at) const {
    const Op& op = ops()[at];
    row.set(&Row::node_type, borrow(op.tag));
    // First in ticks, which is what a rate of 0 gives, and then in microseconds. As a loop, the
    // code that writes them is there once.
    const bool adds_ticks = kind_ == ProfileKind::dump && recording_.rounds_to_microseconds();
    for (std::uint32_t hz = adds_ticks ? 0 : recording_.tick_hz;; hz = recording_.tick_hz) {
      row.add(&Row::times, [&op, hz](auto& stat) PROFWIRE_DETAIL_INLINE_LAMBDA {
        write_stat(stat, op.sums, hz);
      });
      if (hz == recording_.tick_hz) break;
    }
    row.set(&Row::times_called, op.sums.count / ops().runs());
    row.set(&Row::name, [this, at](auto& append) { write_name(append, at); });
    row.set(&Row::run_order, index_of(at));
  }

  // This is the deepest point of the stack, so each figure is worked out only when it is due.
  PROFWIRE_DETAIL_INLINE static void write_stat(StreamWriter<Stat>& stat, const OpSums& sums,
                                                std::uint32_t hz) {
    stat.set(&Stat::first, to_microseconds(sums.first, hz));
    stat.set(&Stat::last, to_microseconds(sums.last, hz));
    stat.set(&Stat::avg, average(sums, hz));
    const Spread spread = spread_of(sums, hz);
    stat.set(&Stat::stddev, spread.deviation);
    stat.set(&Stat::variance, spread.variance);
    stat.set(&Stat::min, to_microseconds(sums.shortest, hz));
    stat.set(&Stat::max, to_microseconds(sums.longest, hz));
    stat.set(&Stat::sum, to_microseconds(sums.sum, hz));
    stat.set(&Stat::count, sums.count);
  }

  // A top-level op's position, or a nested one's place among those with its parent.
  PROFWIRE_DETAIL_NOINLINE std::uint32_t index_of(OpIndex op) const {
    if (ops()[op].parent == no_op) return ops()[op].position;
    std::uint32_t index = 0;
    for (OpIndex at = ops()[ops()[op].parent].first_child; at != op; at = ops()[at].next) ++index;
    return index;
  }

  // CONV_2D:3
  template <class Append>
  void write_name(const Append& append, OpIndex op) const {
    char suffix[1 + max_decimal_size];
    suffix[0] = ':';
    const char* const end = write_decimal(suffix + 1, index_of(op));
    append(borrow(ops()[op].tag));
    append(borrow(suffix, static_cast<std::size_t>(end - suffix)));
  }

  // WHILE:3/IF:0. It climbs once for each name, as recursion would make the stack depend on data.
  template <class Append>
  PROFWIRE_DETAIL_INLINE void write_path(const Append& append, OpIndex op) const {
    for (OpIndex written = no_op; written != op;) {
      OpIndex next = op;
      while (ops()[next].parent != written) next = ops()[next].parent;
      if (written != no_op) append("/");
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
