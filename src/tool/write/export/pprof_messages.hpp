// The messages of pprof's profile.proto, declared as any user of the library would declare them.
// Names, units, keys and file names are indexes into string_table, whose first string must be
// empty. Ids start at 1.
#pragma once

#include <cstdint>

#include <profwire/fields/declare.hpp>

namespace profwire::tool::pprof {

struct ValueType {
  std::int64_t type = 0;
  std::int64_t unit = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<ValueType>) {
  using M = ValueType;
  return proto3("perftools.profiles.ValueType",
                field<1, &M::type>("type"),
                field<2, &M::unit>("unit"));
}

struct Label {
  std::int64_t key = 0;
  std::int64_t str = 0;
  std::int64_t num = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Label>) {
  using M = Label;
  return proto3("perftools.profiles.Label",
                field<1, &M::key>("key"),
                field<2, &M::str>("str"),
                field<3, &M::num>("num"));
}

struct Sample {
  Repeated<std::uint64_t> location_id;  // the innermost first
  Repeated<std::int64_t> value;         // one for each sample_type
  Repeated<Label> label;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Sample>) {
  using M = Sample;
  return proto3("perftools.profiles.Sample",
                field<1, &M::location_id>("location_id"),
                field<2, &M::value>("value"),
                field<3, &M::label>("label"));
}

struct Mapping {
  std::uint64_t id = 0;
  std::uint64_t memory_start = 0;
  std::uint64_t memory_limit = 0;
  std::uint64_t file_offset = 0;
  std::int64_t filename = 0;
  std::int64_t build_id = 0;
  bool has_functions = false;
  bool has_filenames = false;
  bool has_line_numbers = false;
  bool has_inline_frames = false;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Mapping>) {
  using M = Mapping;
  return proto3("perftools.profiles.Mapping",
                field<1, &M::id>("id"),
                field<2, &M::memory_start>("memory_start"),
                field<3, &M::memory_limit>("memory_limit"),
                field<4, &M::file_offset>("file_offset"),
                field<5, &M::filename>("filename"),
                field<6, &M::build_id>("build_id"),
                field<7, &M::has_functions>("has_functions"),
                field<8, &M::has_filenames>("has_filenames"),
                field<9, &M::has_line_numbers>("has_line_numbers"),
                field<10, &M::has_inline_frames>("has_inline_frames"));
}

struct Line {
  std::uint64_t function_id = 0;
  std::int64_t line = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Line>) {
  using M = Line;
  return proto3("perftools.profiles.Line",
                field<1, &M::function_id>("function_id"),
                field<2, &M::line>("line"));
}

struct Location {
  std::uint64_t id = 0;
  std::uint64_t mapping_id = 0;
  std::uint64_t address = 0;
  Repeated<Line> line;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Location>) {
  using M = Location;
  return proto3("perftools.profiles.Location",
                field<1, &M::id>("id"),
                field<2, &M::mapping_id>("mapping_id"),
                field<3, &M::address>("address"),
                field<4, &M::line>("line"));
}

struct Function {
  std::uint64_t id = 0;
  std::int64_t name = 0;
  std::int64_t system_name = 0;
  std::int64_t filename = 0;
  std::int64_t start_line = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Function>) {
  using M = Function;
  return proto3("perftools.profiles.Function",
                field<1, &M::id>("id"),
                field<2, &M::name>("name"),
                field<3, &M::system_name>("system_name"),
                field<4, &M::filename>("filename"),
                field<5, &M::start_line>("start_line"));
}

struct Profile {
  Repeated<ValueType> sample_type;
  Repeated<Sample> sample;
  Repeated<Mapping> mapping;
  Repeated<Location> location;
  Repeated<Function> function;
  Repeated<Str> string_table;
  std::int64_t drop_frames = 0;
  std::int64_t keep_frames = 0;
  std::int64_t time_nanos = 0;
  std::int64_t duration_nanos = 0;
  Box<ValueType> period_type;
  std::int64_t period = 0;
  Repeated<std::int64_t> comment;
  std::int64_t default_sample_type = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Profile>) {
  using M = Profile;
  return proto3("perftools.profiles.Profile",
                field<1, &M::sample_type>("sample_type"),
                field<2, &M::sample>("sample"),
                field<3, &M::mapping>("mapping"),
                field<4, &M::location>("location"),
                field<5, &M::function>("function"),
                field<6, &M::string_table>("string_table"),
                field<7, &M::drop_frames>("drop_frames"),
                field<8, &M::keep_frames>("keep_frames"),
                field<9, &M::time_nanos>("time_nanos"),
                field<10, &M::duration_nanos>("duration_nanos"),
                field<11, &M::period_type>("period_type"),
                field<12, &M::period>("period"),
                field<13, &M::comment>("comment"),
                field<14, &M::default_sample_type>("default_sample_type"));
}

}  // namespace profwire::tool::pprof
