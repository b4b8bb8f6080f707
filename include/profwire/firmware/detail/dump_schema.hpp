// A dump, as the recorder writes it and the tool reads it: TFLite's BenchmarkProfilingData, and one
// more field for what that schema has no place for. See docs/console-frames.md.
#pragma once

#include <profwire/fields/declare.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace profwire::detail::dump {

using Stat = tflite_profiling::OpProfilingStat;
using Op = tflite_profiling::OpProfileData;
using Subgraph = tflite_profiling::SubGraphProfilingData;

// A microsecond is at most 4,295 ticks, so a time in microseconds and these bits of its ticks give
// all the ticks back.
inline constexpr std::uint32_t low_ticks_mask = 0x3FFF;

struct Facts {
  Optional<std::uint64_t> runs;
  Optional<std::uint64_t> dropped_events;
  Optional<bool> in_ticks;  // the standard fields hold ticks, and not microseconds
  Optional<std::uint32_t> tick_hz;
  Optional<std::uint32_t> counter_bits;
  Box<Stat> whole_runs;  // min, max, sum and count; in ticks if there is a rate or in_ticks
  Optional<std::uint64_t> arena_bytes;
  Optional<bool> has_late_events;
  Optional<bool> has_mixed_rates;
  Optional<bool> lacks_initialization;
  // For each op's first, min, max and sum, in the order of the message.
  Repeated<std::uint32_t> low_ticks;
  Repeated<std::uint32_t> stages;    // the indices of runtime_profile's subgraphs that are stages
  Optional<bool> has_uneven_stages;  // the runs did not all call each stage equally often

  // Only `convert` writes the rest, from what a log tells.
  Repeated<Str> doubts;
  Optional<bool> is_from_micro_profiler;
  Optional<bool> is_from_benchmark_model;
  Optional<double> slowest_ops;  // the most that the ops took in one run, in whole_runs' unit
  Optional<bool> ops_include_warmup;
  Optional<bool> may_lack_its_start;
  Optional<bool> may_lack_its_end;
  Optional<bool> has_several_arenas;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Facts>) {
  using M = Facts;
  return proto2("profwire.Facts",
                field<1, &M::runs>("runs"),
                field<2, &M::dropped_events>("dropped_events"),
                field<3, &M::in_ticks>("in_ticks"),
                field<4, &M::tick_hz>("tick_hz"),
                field<5, &M::counter_bits>("counter_bits"),
                field<6, &M::whole_runs>("whole_runs"),
                field<7, &M::arena_bytes>("arena_bytes"),
                field<8, &M::has_late_events>("has_late_events"),
                field<9, &M::has_mixed_rates>("has_mixed_rates"),
                field<10, &M::lacks_initialization>("lacks_initialization"),
                field<11, &M::low_ticks, as::packed>("low_ticks"),
                field<12, &M::stages, as::packed>("stages"),
                field<13, &M::has_uneven_stages>("has_uneven_stages"),
                field<32, &M::doubts>("doubts"),
                field<33, &M::is_from_micro_profiler>("is_from_micro_profiler"),
                field<34, &M::is_from_benchmark_model>("is_from_benchmark_model"),
                field<35, &M::slowest_ops>("slowest_ops"),
                field<36, &M::ops_include_warmup>("ops_include_warmup"),
                field<37, &M::may_lack_its_start>("may_lack_its_start"),
                field<38, &M::may_lack_its_end>("may_lack_its_end"),
                field<39, &M::has_several_arenas>("has_several_arenas"));
}

// The number is high, to leave room for TFLite to add fields. Version 1 of the frames has 1000 to
// 1002.
inline constexpr std::uint32_t facts_number = 1003;

struct Model {
  Repeated<Subgraph> subgraph_profiles;
  // The facts come last, so a message that is cut off just before them still decodes. This, in the
  // runtime_profile of a binary, tells that they are missing.
  Optional<bool> has_facts;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Model>) {
  return proto2("profwire.Model",
                field<1, &Model::subgraph_profiles>("subgraph_profiles"),
                field<facts_number, &Model::has_facts>("has_facts"));
}

struct Payload {
  Optional<Str> model_name;
  Box<Model> init_profile;
  Box<Model> runtime_profile;
  Box<Facts> facts;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Payload>) {
  return proto2("profwire.Dump",
                field<1, &Payload::model_name>("model_name"),
                field<2, &Payload::init_profile>("init_profile"),
                field<3, &Payload::runtime_profile>("runtime_profile"),
                field<facts_number, &Payload::facts>("facts"));
}

}  // namespace profwire::detail::dump
