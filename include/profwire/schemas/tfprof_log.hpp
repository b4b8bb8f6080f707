// TensorFlow's tfprof_log.proto since 2017: the op log, and the profiler's raw dump (ProfileProto).
#pragma once

#include <profwire/codec/equal.hpp>
#include <profwire/fields/declare.hpp>
#include <profwire/fields/print.hpp>
#include <profwire/schemas/tf/attr_value.hpp>
#include <profwire/schemas/tf/step_stats.hpp>

namespace profwire::tfprof {

using profwire::operator==;
using profwire::operator!=;
using profwire::operator<<;

// The Python stack that created an op.
struct CodeDef {
  // Each _id is a key of id_to_string; older files hold the string itself.
  struct Trace {
    Str file;
    Str function;
    Str line;
    std::int64_t file_id = 0;
    std::int64_t function_id = 0;
    std::int64_t line_id = 0;
    std::int32_t lineno = 0;
    std::int32_t func_start_line = 0;
    UnknownFields unknown_fields;
  };

  Repeated<Trace> traces;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<CodeDef::Trace>) {
  using M = CodeDef::Trace;
  return proto3("tensorflow.tfprof.CodeDef.Trace",
                field<1, &M::file>("file"),
                field<3, &M::function>("function"),
                field<4, &M::line>("line"),
                field<6, &M::file_id>("file_id"),
                field<7, &M::function_id>("function_id"),
                field<8, &M::line_id>("line_id"),
                field<2, &M::lineno>("lineno"),
                field<5, &M::func_start_line>("func_start_line"));
}

constexpr auto describe(Type<CodeDef>) {
  return proto3("tensorflow.tfprof.CodeDef", field<1, &CodeDef::traces>("traces"));
}

struct OpLogEntry {
  Str name;
  std::int64_t float_ops = 0;
  Repeated<Str> types;  // labels that the user gave
  Box<CodeDef> code_def;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OpLogEntry>) {
  using M = OpLogEntry;
  return proto3("tensorflow.tfprof.OpLogEntry",
                field<1, &M::name>("name"),
                field<2, &M::float_ops>("float_ops"),
                field<3, &M::types>("types"),
                field<4, &M::code_def>("code_def"));
}

struct OpLogProto {
  Repeated<OpLogEntry> log_entries;
  Map<std::int64_t, Str> id_to_string;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OpLogProto>) {
  using M = OpLogProto;
  return proto3("tensorflow.tfprof.OpLogProto",
                field<1, &M::log_entries>("log_entries"),
                field<2, &M::id_to_string>("id_to_string"));
}

struct Tuple {
  Repeated<std::int64_t> int64_values;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Tuple>) {
  return proto3("tensorflow.tfprof.Tuple", field<1, &Tuple::int64_values>("int64_values"));
}

struct Memory {
  std::int64_t bytes = 0;
  std::uint64_t ptr = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Memory>) {
  return proto3("tensorflow.tfprof.Memory",
                field<1, &Memory::bytes>("bytes"),
                field<2, &Memory::ptr>("ptr"));
}

struct ExecTime {
  Repeated<Tuple> times;  // each is a start and a duration, in microseconds
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ExecTime>) {
  return proto3("tensorflow.tfprof.ExecTime", field<1, &ExecTime::times>("times"));
}

struct ExecMemory {
  std::int64_t memory_micros = 0;  // when these figures were taken
  std::int64_t host_temp_bytes = 0;
  std::int64_t host_persistent_bytes = 0;
  std::int64_t accelerator_temp_bytes = 0;
  std::int64_t accelerator_persistent_bytes = 0;
  std::int64_t requested_bytes = 0;
  std::int64_t peak_bytes = 0;
  std::int64_t residual_bytes = 0;
  std::int64_t output_bytes = 0;
  std::int64_t allocator_bytes_in_use = 0;
  Map<std::int32_t, Memory> output_memory;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ExecMemory>) {
  using M = ExecMemory;
  return proto3("tensorflow.tfprof.ExecMemory",
                field<1, &M::memory_micros>("memory_micros"),
                field<2, &M::host_temp_bytes>("host_temp_bytes"),
                field<3, &M::host_persistent_bytes>("host_persistent_bytes"),
                field<4, &M::accelerator_temp_bytes>("accelerator_temp_bytes"),
                field<5, &M::accelerator_persistent_bytes>("accelerator_persistent_bytes"),
                field<6, &M::requested_bytes>("requested_bytes"),
                field<7, &M::peak_bytes>("peak_bytes"),
                field<8, &M::residual_bytes>("residual_bytes"),
                field<9, &M::output_bytes>("output_bytes"),
                field<10, &M::allocator_bytes_in_use>("allocator_bytes_in_use"),
                field<11, &M::output_memory>("output_memory"));
}

// One node in one step.
struct ExecProfile {
  std::int64_t run_count = 0;
  std::int64_t all_start_micros = 0;
  std::int64_t latest_end_micros = 0;
  Map<Str, ExecTime> accelerator_execs;  // by device
  Map<Str, ExecTime> cpu_execs;          // by device
  Repeated<ExecMemory> memory_execs;
  Repeated<tf::AllocationRecord> allocations;
  Repeated<Str> devices;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ExecProfile>) {
  using M = ExecProfile;
  return proto3("tensorflow.tfprof.ExecProfile",
                field<1, &M::run_count>("run_count"),
                field<2, &M::all_start_micros>("all_start_micros"),
                field<3, &M::latest_end_micros>("latest_end_micros"),
                field<4, &M::accelerator_execs>("accelerator_execs"),
                field<5, &M::cpu_execs>("cpu_execs"),
                field<7, &M::memory_execs>("memory_execs"),
                field<11, &M::allocations>("allocations"),
                field<6, &M::devices>("devices"));
}

struct ProfileNode {
  Str name;
  Str op;  // the type
  std::int64_t id = 0;
  Map<std::int32_t, std::int64_t> inputs;
  Map<std::int32_t, Tuple> input_shapes;
  Map<std::int32_t, std::int64_t> outputs;
  Map<std::int32_t, Tuple> output_shapes;
  Map<std::int64_t, std::int32_t> src_output_index;
  Repeated<std::int64_t> shape;
  Repeated<Str> op_types;
  Str canonical_device;
  Str host_device;
  std::int64_t float_ops = 0;
  Box<CodeDef> trace;
  Map<Str, tf::AttrValue> attrs;
  Map<std::int64_t, ExecProfile> execs;  // by step
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ProfileNode>) {
  using M = ProfileNode;
  return proto3("tensorflow.tfprof.ProfileNode",
                field<1, &M::name>("name"),
                field<9, &M::op>("op"),
                field<13, &M::id>("id"),
                field<2, &M::inputs>("inputs"),
                field<16, &M::input_shapes>("input_shapes"),
                field<3, &M::outputs>("outputs"),
                field<15, &M::output_shapes>("output_shapes"),
                field<14, &M::src_output_index>("src_output_index"),
                field<4, &M::shape>("shape"),
                field<5, &M::op_types>("op_types"),
                field<6, &M::canonical_device>("canonical_device"),
                field<7, &M::host_device>("host_device"),
                field<8, &M::float_ops>("float_ops"),
                field<10, &M::trace>("trace"),
                field<11, &M::attrs>("attrs"),
                field<12, &M::execs>("execs"));
}

struct ProfileProto {
  Map<std::int64_t, ProfileNode> nodes;  // by id
  bool has_trace = false;
  bool miss_accelerator_stream = false;
  Repeated<std::int64_t> steps;
  Map<std::int64_t, Str> id_to_string;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ProfileProto>) {
  using M = ProfileProto;
  return proto3("tensorflow.tfprof.ProfileProto",
                field<1, &M::nodes>("nodes"),
                field<2, &M::has_trace>("has_trace"),
                field<5, &M::miss_accelerator_stream>("miss_accelerator_stream"),
                field<3, &M::steps>("steps"),
                field<4, &M::id_to_string>("id_to_string"));
}

}  // namespace profwire::tfprof
