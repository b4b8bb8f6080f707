// A table of ops as a BenchmarkProfilingData. Top-level ops are subgraph 0, and the ops inside
// each op are a further subgraph, as with TFLite's WHILE.
#pragma once

#include <profwire/codec/stream_writer.hpp>
#include <profwire/firmware/detail/decimal.hpp>
#include <profwire/firmware/detail/op_table.hpp>
#include <profwire/firmware/detail/statistics.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace profwire::detail {

inline namespace PROFWIRE_DETAIL_ENGINE {

class ProfileStreamer {
 public:
  ProfileStreamer(const OpTable& ops, std::uint32_t tick_hz, Optional<Str> model_name)
      : ops_(ops), tick_hz_(tick_hz), model_name_(model_name) {}

  PROFWIRE_DETAIL_INLINE void write_to(StreamOutput& out) const {
    stream_message<Profile>(out, [this](StreamWriter<Profile>& profile) {
      profile.set(&Profile::model_name, model_name_);
      profile.set(&Profile::runtime_profile, [this](auto& model) { write_model(model); });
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
  using Profile = tflite_profiling::BenchmarkProfilingData;
  using Model = tflite_profiling::ModelProfilingData;
  using Subgraph = tflite_profiling::SubGraphProfilingData;
  using Row = tflite_profiling::OpProfileData;
  using Stat = tflite_profiling::OpProfilingStat;

  PROFWIRE_DETAIL_INLINE void write_model(StreamWriter<Model>& model) const {
    OpIndex parent = no_op;
    std::int32_t index = 0;
    do {
      if (parent == no_op || ops_[parent].first_child != no_op) {
        model.add(&Model::subgraph_profiles,
                  [this, parent, index](auto& graph) { write_subgraph(graph, parent, index); });
        ++index;
      }
    } while (++parent != ops_.size());  // no_op wraps to the first op
  }

  PROFWIRE_DETAIL_INLINE void write_subgraph(StreamWriter<Subgraph>& graph, OpIndex parent,
                                             std::int32_t index) const {
    if (parent != no_op) {
      graph.set(&Subgraph::subgraph_name,
                [this, parent](auto& append) { write_path(append, parent); });
    }
    graph.set(&Subgraph::subgraph_index, index);
    for (OpIndex at = ops_.first_below(parent); at != no_op; at = ops_[at].next) {
      if (ops_[at].sums.count != 0) {
        graph.add(&Subgraph::per_op_profiles, [this, at](auto& row) { write_row(row, at); });
      }
    }
  }

  PROFWIRE_DETAIL_INLINE void write_row(StreamWriter<Row>& row, OpIndex at) const {
    const Op& op = ops_[at];
    row.set(&Row::node_type, borrow(op.tag));
    row.set(&Row::inference_microseconds, [&](auto& stat) { write_stat(stat, op.sums); });
    row.set(&Row::times_called, op.sums.count / ops_.runs());
    row.set(&Row::name, [this, at](auto& append) { write_name(append, at); });
    row.set(&Row::run_order, index_of(at));
  }

  // This is the deepest point of the stack, so each figure is worked out only when it is due.
  PROFWIRE_DETAIL_INLINE void write_stat(StreamWriter<Stat>& stat, const OpSums& sums) const {
    stat.set(&Stat::first, to_microseconds(sums.first, tick_hz_));
    stat.set(&Stat::last, to_microseconds(sums.last, tick_hz_));
    stat.set(&Stat::avg, average(sums, tick_hz_));
    const Spread spread = spread_of(sums, tick_hz_);
    stat.set(&Stat::stddev, spread.deviation);
    stat.set(&Stat::variance, spread.variance);
    stat.set(&Stat::min, to_microseconds(sums.shortest, tick_hz_));
    stat.set(&Stat::max, to_microseconds(sums.longest, tick_hz_));
    stat.set(&Stat::sum, to_microseconds(sums.sum, tick_hz_));
    stat.set(&Stat::count, sums.count);
  }

  // A top-level op's position, or a nested one's place among those with its parent.
  PROFWIRE_DETAIL_NOINLINE std::uint32_t index_of(OpIndex op) const {
    if (ops_[op].parent == no_op) return ops_[op].position;
    std::uint32_t index = 0;
    for (OpIndex at = ops_[ops_[op].parent].first_child; at != op; at = ops_[at].next) ++index;
    return index;
  }

  // CONV_2D:3
  template <class Append>
  void write_name(const Append& append, OpIndex op) const {
    char suffix[1 + max_decimal_size];
    suffix[0] = ':';
    const char* const end = write_decimal(suffix + 1, index_of(op));
    append(borrow(ops_[op].tag));
    append(borrow(suffix, static_cast<std::size_t>(end - suffix)));
  }

  // WHILE:3/IF:0. It climbs once for each name, as recursion would make the stack depend on data.
  template <class Append>
  PROFWIRE_DETAIL_INLINE void write_path(const Append& append, OpIndex op) const {
    for (OpIndex written = no_op; written != op;) {
      OpIndex next = op;
      while (ops_[next].parent != written) next = ops_[next].parent;
      if (written != no_op) append("/");
      write_name(append, next);
      written = next;
    }
  }

  const OpTable& ops_;
  std::uint32_t tick_hz_;
  Optional<Str> model_name_;
};

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail
