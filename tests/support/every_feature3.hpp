// Every proto3 feature that a declaration can have. every_feature3.proto is its twin.
#pragma once

#include <cstdint>

#include <profwire/fields/declare.hpp>

// Not acme::v3, which libprotobuf's generated classes take.
namespace every3 {

using profwire::Box;
using profwire::Case;
using profwire::field;
using profwire::Map;
using profwire::Oneof;
using profwire::Optional;
using profwire::proto3;
using profwire::Repeated;
using profwire::Str;
using profwire::Type;
using profwire::UnknownFields;
namespace as = profwire::as;

enum class Color : std::int32_t { COLOR_UNSET = 0, RED = 1, CRIMSON = 1, GREEN = 2, INFRARED = -1 };

constexpr auto describe(Type<Color>) {
  using profwire::enumerator;
  return profwire::open_enum("acme.v3.Color",
                             enumerator(Color::COLOR_UNSET, "COLOR_UNSET"),
                             enumerator(Color::RED, "RED"),
                             enumerator(Color::CRIMSON, "CRIMSON"),
                             enumerator(Color::GREEN, "GREEN"),
                             enumerator(Color::INFRARED, "INFRARED"));
}

struct Empty {
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Empty>) { return proto3("acme.v3.Empty"); }

struct Leaf {
  std::int32_t id = 0;
  Str label;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Leaf>) {
  return proto3("acme.v3.Leaf", field<1, &Leaf::id>("id"), field<2, &Leaf::label>("label"));
}

struct Everything;

struct Branch {
  Box<Everything> everything;
  Repeated<Branch> branches;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Branch>) {
  return proto3("acme.v3.Branch",
                field<1, &Branch::everything>("everything"),
                field<2, &Branch::branches>("branches"));
}

struct Lists {
  Repeated<double> doubles;
  Repeated<float> floats;
  Repeated<std::int64_t> int64s;
  Repeated<std::uint64_t> uint64s;
  Repeated<std::int32_t> int32s;
  Repeated<std::uint64_t> fixed64s;
  Repeated<std::uint32_t> fixed32s;
  Repeated<bool> bools;
  Repeated<Str> strings;
  Repeated<Str> blobs;
  Repeated<std::uint32_t> uint32s;
  Repeated<std::int32_t> sfixed32s;
  Repeated<std::int64_t> sfixed64s;
  Repeated<std::int32_t> sint32s;
  Repeated<std::int64_t> sint64s;
  Repeated<Color> colors;
  Repeated<Leaf> leaves;
  Repeated<std::int32_t> unpacked_sint32s;
  Repeated<float> unpacked_floats;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Lists>) {
  using M = Lists;
  return proto3("acme.v3.Lists",
                field<1, &M::doubles>("doubles"),
                field<2, &M::floats>("floats"),
                field<3, &M::int64s>("int64s"),
                field<4, &M::uint64s>("uint64s"),
                field<5, &M::int32s>("int32s"),
                field<6, &M::fixed64s, as::fixed64>("fixed64s"),
                field<7, &M::fixed32s, as::fixed32>("fixed32s"),
                field<8, &M::bools>("bools"),
                field<9, &M::strings>("strings"),
                field<10, &M::blobs, as::bytes>("blobs"),
                field<11, &M::uint32s>("uint32s"),
                field<12, &M::sfixed32s, as::sfixed32>("sfixed32s"),
                field<13, &M::sfixed64s, as::sfixed64>("sfixed64s"),
                field<14, &M::sint32s, as::sint32>("sint32s"),
                field<15, &M::sint64s, as::sint64>("sint64s"),
                field<16, &M::colors>("colors"),
                field<17, &M::leaves>("leaves"),
                field<18, &M::unpacked_sint32s, as::sint32, as::unpacked>("unpacked_sint32s"),
                field<19, &M::unpacked_floats, as::unpacked>("unpacked_floats"));
}

struct Maps {
  Map<std::int32_t, std::int32_t> by_int32;
  Map<std::int64_t, Str> by_int64;
  Map<std::uint32_t, Str> by_uint32;
  Map<std::uint64_t, double> by_uint64;
  Map<std::int32_t, float> by_sint32;
  Map<std::int64_t, std::int64_t> by_sint64;
  Map<std::uint32_t, bool> by_fixed32;
  Map<std::uint64_t, Color> by_fixed64;
  Map<std::int32_t, std::uint64_t> by_sfixed32;
  Map<std::int64_t, std::uint32_t> by_sfixed64;
  Map<bool, Leaf> by_bool;
  Map<Str, Everything> by_string;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Maps>) {
  using M = Maps;
  return proto3("acme.v3.Maps",
                field<1, &M::by_int32>("by_int32"),
                field<2, &M::by_int64>("by_int64"),
                field<3, &M::by_uint32, as::bytes>("by_uint32"),
                field<4, &M::by_uint64>("by_uint64"),
                field<5, &M::by_sint32, as::key_sint32>("by_sint32"),
                field<6, &M::by_sint64, as::key_sint64, as::sint64>("by_sint64"),
                field<7, &M::by_fixed32, as::key_fixed32>("by_fixed32"),
                field<8, &M::by_fixed64, as::key_fixed64>("by_fixed64"),
                field<9, &M::by_sfixed32, as::key_sfixed32, as::fixed64>("by_sfixed32"),
                field<10, &M::by_sfixed64, as::key_sfixed64>("by_sfixed64"),
                field<11, &M::by_bool>("by_bool"),
                field<12, &M::by_string>("by_string"));
}

struct Everything {
  double a_double = 0;
  float a_float = 0;
  std::int64_t an_int64 = 0;
  std::uint64_t a_uint64 = 0;
  std::int32_t an_int32 = 0;
  std::uint64_t a_fixed64 = 0;
  std::uint32_t a_fixed32 = 0;
  bool a_bool = false;
  Str a_string;
  Str some_bytes;
  std::uint32_t a_uint32 = 0;
  std::int32_t an_sfixed32 = 0;
  std::int64_t an_sfixed64 = 0;
  std::int32_t a_sint32 = 0;
  std::int64_t a_sint64 = 0;
  Color color = Color::COLOR_UNSET;

  Optional<std::int32_t> optional_int32;
  Optional<double> optional_double;
  Optional<Str> optional_string;
  Optional<Color> optional_color;

  Box<Leaf> leaf;
  Box<Empty> empty;
  Box<Lists> lists;
  Box<Maps> maps;
  Box<Branch> branch;
  Repeated<Everything> children;

  static constexpr Case<40, std::int64_t> chosen_number{};
  static constexpr Case<41, Str> chosen_text{};
  static constexpr Case<42, Str> chosen_bytes{};
  static constexpr Case<43, Color> chosen_color{};
  static constexpr Case<44, Box<Leaf>> chosen_leaf{};
  static constexpr Case<45, Box<Everything>> chosen_everything{};
  Oneof<chosen_number, chosen_text, chosen_bytes, chosen_color, chosen_leaf, chosen_everything>
      choice;

  static constexpr Case<39, bool> flag_bool{};
  static constexpr Case<46, float> flag_float{};
  Oneof<flag_bool, flag_float> flag;

  std::int32_t last_short_tag = 0;
  Repeated<Str> far_strings;
  Repeated<std::int32_t> far_int32s;
  Box<Leaf> last_leaf;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Everything>) {
  using M = Everything;
  return proto3("acme.v3.Everything",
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
                field<16, &M::color>("color"),
                field<20, &M::optional_int32>("optional_int32"),
                field<21, &M::optional_double>("optional_double"),
                field<22, &M::optional_string>("optional_string"),
                field<23, &M::optional_color>("optional_color"),
                field<30, &M::leaf>("leaf"),
                field<31, &M::empty>("empty"),
                field<32, &M::lists>("lists"),
                field<33, &M::maps>("maps"),
                field<34, &M::branch>("branch"),
                field<35, &M::children>("children"),
                field<40, &M::choice, as::sint64>("chosen_number"),
                field<41, &M::choice>("chosen_text"),
                field<42, &M::choice, as::bytes>("chosen_bytes"),
                field<43, &M::choice>("chosen_color"),
                field<44, &M::choice>("chosen_leaf"),
                field<45, &M::choice>("chosen_everything"),
                field<39, &M::flag>("flag_bool"),
                field<46, &M::flag>("flag_float"),
                field<2047, &M::last_short_tag>("last_short_tag"),
                field<2048, &M::far_strings>("far_strings"),
                field<262144, &M::far_int32s>("far_int32s"),
                field<536870911, &M::last_leaf>("last_leaf"));
}

}  // namespace every3
