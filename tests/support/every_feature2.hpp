// Every proto2 feature that a declaration can have. every_feature2.proto is its twin.
#pragma once

#include <cstdint>

#include <profwire/fields/declare.hpp>

#include "support/every_feature3.hpp"

// Not acme::v2, which libprotobuf's generated classes take.
namespace every2 {

using profwire::Box;
using profwire::Case;
using profwire::closed_enum;
using profwire::enumerator;
using profwire::field;
using profwire::Map;
using profwire::Oneof;
using profwire::Optional;
using profwire::proto2;
using profwire::Repeated;
using profwire::Str;
using profwire::Type;
using profwire::UnknownFields;
namespace as = profwire::as;

enum class Switch : std::int32_t { OFF = 0, ON = 1, BROKEN = -1 };

constexpr auto describe(Type<Switch>) {
  return closed_enum("acme.v2.Switch",
                     enumerator(Switch::OFF, "OFF"),
                     enumerator(Switch::ON, "ON"),
                     enumerator(Switch::BROKEN, "BROKEN"));
}

enum class Level : std::int32_t { LOW = 5, HIGH = 300 };

constexpr auto describe(Type<Level>) {
  return closed_enum("acme.v2.Level",
                     enumerator(Level::LOW, "LOW"),
                     enumerator(Level::HIGH, "HIGH"));
}

struct Everything;

struct Part {
  Optional<std::int32_t> id;
  Optional<Str> label;
  Box<Everything> whole;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Part>) {
  return proto2("acme.v2.Part",
                field<1, &Part::id, as::required>("id"),
                field<2, &Part::label>("label"),
                field<3, &Part::whole>("whole"));
}

struct Pair {
  Box<Part> first;
  Box<Part> second;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Pair>) {
  return proto2("acme.v2.Pair",
                field<1, &Pair::first, as::required>("first"),
                field<2, &Pair::second>("second"));
}

struct Defaults {
  static constexpr double default_double = -2.5;
  static constexpr float default_float = 0.125F;
  static constexpr Str default_string = "none";
  static constexpr Str default_bytes = "\001\377";

  Optional<double, &default_double> a_double;
  Optional<float, &default_float> a_float;
  Optional<std::int64_t, -9000000000> an_int64;
  Optional<std::uint64_t, 18000000000000000000U> a_uint64;
  Optional<std::int32_t, -7> a_sint32;
  Optional<std::uint32_t, 4000000000U> a_fixed32;
  Optional<bool, true> a_bool;
  Optional<Str, &default_string> a_string;
  Optional<Str, &default_bytes> some_bytes;
  Optional<Switch, Switch::BROKEN> a_switch;
  Optional<Level, Level::LOW> level;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Defaults>) {
  using M = Defaults;
  return proto2("acme.v2.Defaults",
                field<1, &M::a_double>("a_double"),
                field<2, &M::a_float>("a_float"),
                field<3, &M::an_int64>("an_int64"),
                field<4, &M::a_uint64>("a_uint64"),
                field<5, &M::a_sint32, as::sint32>("a_sint32"),
                field<6, &M::a_fixed32, as::fixed32>("a_fixed32"),
                field<7, &M::a_bool>("a_bool"),
                field<8, &M::a_string>("a_string"),
                field<9, &M::some_bytes, as::bytes>("some_bytes"),
                field<10, &M::a_switch>("a_switch"),
                field<11, &M::level>("level"));
}

struct Everything {
  Optional<double> a_double;
  Optional<float> a_float;
  Optional<std::int64_t> an_int64;
  Optional<std::uint64_t> a_uint64;
  Optional<std::int32_t> an_int32;
  Optional<std::uint64_t> a_fixed64;
  Optional<std::uint32_t> a_fixed32;
  Optional<bool> a_bool;
  Optional<Str> a_string;
  Optional<Str> some_bytes;
  Optional<std::uint32_t> a_uint32;
  Optional<std::int32_t> an_sfixed32;
  Optional<std::int64_t> an_sfixed64;
  Optional<std::int32_t> a_sint32;
  Optional<std::int64_t> a_sint64;
  Optional<Switch> a_switch;

  Box<Defaults> defaults;
  Box<Part> part;
  Box<Pair> pair;
  Box<Everything> next;
  Box<every3::Leaf> leaf;

  Repeated<std::int32_t> int32s;
  Repeated<double> doubles;
  Repeated<Switch> switches;
  Repeated<Str> strings;
  Repeated<Part> parts;
  Repeated<std::int64_t> packed_sint64s;
  Repeated<std::uint32_t> packed_fixed32s;
  Repeated<Level> packed_levels;

  static constexpr Case<40, std::int32_t, 42> chosen_number{};
  static constexpr Case<41, Str> chosen_text{};
  static constexpr Case<42, Switch> chosen_switch{};
  static constexpr Case<43, Box<Part>> chosen_part{};
  Oneof<chosen_number, chosen_text, chosen_switch, chosen_part> choice;

  Map<Str, Part> part_by_name;
  Map<std::int32_t, Switch> switch_by_id;

  Optional<Switch> far_switch;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Everything>) {
  using M = Everything;
  return proto2("acme.v2.Everything",
                field<1, &M::a_double>("a_double"),
                field<2, &M::a_float>("a_float"),
                field<3, &M::an_int64>("an_int64"),
                field<4, &M::a_uint64>("a_uint64"),
                field<5, &M::an_int32>("an_int32"),
                field<6, &M::a_fixed64, as::fixed64>("a_fixed64"),
                field<7, &M::a_fixed32, as::fixed32>("a_fixed32"),
                field<8, &M::a_bool>("a_bool"),
                field<9, &M::a_string>("a_string"),
                field<10, &M::some_bytes, as::bytes>("some_bytes"),
                field<11, &M::a_uint32>("a_uint32"),
                field<12, &M::an_sfixed32, as::sfixed32>("an_sfixed32"),
                field<13, &M::an_sfixed64, as::sfixed64>("an_sfixed64"),
                field<14, &M::a_sint32, as::sint32>("a_sint32"),
                field<15, &M::a_sint64, as::sint64>("a_sint64"),
                field<16, &M::a_switch>("a_switch"),
                field<20, &M::defaults>("defaults"),
                field<21, &M::part>("part"),
                field<22, &M::pair>("pair"),
                field<23, &M::next>("next"),
                field<24, &M::leaf>("leaf"),
                field<30, &M::int32s>("int32s"),
                field<31, &M::doubles>("doubles"),
                field<32, &M::switches>("switches"),
                field<33, &M::strings>("strings"),
                field<34, &M::parts>("parts"),
                field<35, &M::packed_sint64s, as::sint64, as::packed>("packed_sint64s"),
                field<36, &M::packed_fixed32s, as::fixed32, as::packed>("packed_fixed32s"),
                field<37, &M::packed_levels, as::packed>("packed_levels"),
                field<40, &M::choice>("chosen_number"),
                field<41, &M::choice>("chosen_text"),
                field<42, &M::choice>("chosen_switch"),
                field<43, &M::choice>("chosen_part"),
                field<50, &M::part_by_name>("part_by_name"),
                field<51, &M::switch_by_id>("switch_by_id"),
                field<100000, &M::far_switch>("far_switch"));
}

}  // namespace every2
