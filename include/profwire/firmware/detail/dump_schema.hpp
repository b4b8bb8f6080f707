// The message that a dump of console frames carries, as the recorder writes it and the tool reads
// it. It extends TFLite's BenchmarkProfilingData so that any other reader still sees that message,
// in microseconds. See docs/console-frames.md.
#pragma once

#include <profwire/fields/declare.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace profwire::detail::dump {

using Stat = tflite_profiling::OpProfilingStat;

struct Op {
  Optional<Str> node_type;
  // The op's statistics in ticks and then in microseconds, or only once where those are the same.
  // TFLite declares this field as the singular inference_microseconds, so other readers merge the
  // two, and the second overwrites every field of the first.
  Repeated<Stat> times;
  Optional<std::int64_t> times_called;
  Optional<Str> name;
  Optional<std::int64_t> run_order;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Op>) {
  return proto2("profwire.dump.Op",
                field<1, &Op::node_type>("node_type"),
                field<2, &Op::times>("times"),
                field<4, &Op::times_called>("times_called"),
                field<5, &Op::name>("name"),
                field<6, &Op::run_order>("run_order"));
}

struct Subgraph {
  Optional<Str> name;
  Optional<std::int32_t> index;
  Repeated<Op> ops;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Subgraph>) {
  return proto2("profwire.dump.Subgraph",
                field<1, &Subgraph::name>("name"),
                field<2, &Subgraph::index>("index"),
                field<3, &Subgraph::ops>("ops"));
}

struct Model {
  Repeated<Subgraph> subgraphs;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Model>) {
  return proto2("profwire.dump.Model", field<1, &Model::subgraphs>("subgraphs"));
}

struct Payload {
  Optional<Str> model_name;
  Box<Model> init_model;  // never written; declared so that it is not read as an unknown field
  Box<Model> model;
  // The rest are profwire's own fields. Their numbers are high, to leave room for TFLite to add
  // more.
  Box<Stat> run_ticks;  // min, max, sum and count
  Optional<std::uint64_t> arena_bytes;
  Optional<bool> has_late_events;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Payload>) {
  return proto2("profwire.dump.Payload",
                field<1, &Payload::model_name>("model_name"),
                field<2, &Payload::init_model>("init_model"),
                field<3, &Payload::model>("model"),
                field<1000, &Payload::run_ticks>("run_ticks"),
                field<1001, &Payload::arena_bytes>("arena_bytes"),
                field<1002, &Payload::has_late_events>("has_late_events"));
}

}  // namespace profwire::detail::dump
