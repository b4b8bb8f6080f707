// The runner's TestAllTypesProto2 and TestAllTypesProto3, as far as the two have the same fields.
// The rest pass through as unknown fields. Only numbers and types reach the wire, so the names are
// short ones of our own.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include <profwire/profwire.hpp>

namespace conformance {

using namespace profwire;

enum class ClosedEnum : std::int32_t { zero = 0, one = 1, two = 2, minus_one = -1 };

constexpr auto describe(Type<ClosedEnum>) {
  return closed_enum("ClosedEnum",
                     enumerator(ClosedEnum::zero, "zero"),
                     enumerator(ClosedEnum::one, "one"),
                     enumerator(ClosedEnum::two, "two"),
                     enumerator(ClosedEnum::minus_one, "minus_one"));
}

enum class ClosedForeignEnum : std::int32_t { zero = 0, one = 1, two = 2 };

constexpr auto describe(Type<ClosedForeignEnum>) {
  return closed_enum("ClosedForeignEnum",
                     enumerator(ClosedForeignEnum::zero, "zero"),
                     enumerator(ClosedForeignEnum::one, "one"),
                     enumerator(ClosedForeignEnum::two, "two"));
}

// An open enum takes any number, so one serves for all.
enum class OpenEnum : std::int32_t { zero = 0 };

constexpr auto describe(Type<OpenEnum>) {
  return open_enum("OpenEnum", enumerator(OpenEnum::zero, "zero"));
}

template <bool Proto3, class... Fields>
constexpr auto message(std::string_view name, Fields... fields) {
  if constexpr (Proto3) {
    return proto3(name, fields...);
  } else {
    return proto2(name, fields...);
  }
}

template <bool Proto3, class T>
using Singular = std::conditional_t<Proto3, T, Optional<T>>;

template <bool Proto3>
struct AllTypes;

template <bool Proto3>
struct Nested {
  Singular<Proto3, std::int32_t> number{};
  Box<AllTypes<Proto3>> all;
  UnknownFields unknown_fields;
};

template <bool Proto3>
constexpr auto describe(Type<Nested<Proto3>>) {
  using M = Nested<Proto3>;
  return message<Proto3>("Nested", field<1, &M::number>("number"), field<2, &M::all>("all"));
}

template <bool Proto3>
struct Foreign {
  Singular<Proto3, std::int32_t> number{};
  UnknownFields unknown_fields;
};

template <bool Proto3>
constexpr auto describe(Type<Foreign<Proto3>>) {
  return message<Proto3>("Foreign", field<1, &Foreign<Proto3>::number>("number"));
}

template <bool Proto3>
struct AllTypes {
  template <class T>
  using One = Singular<Proto3, T>;
  using Enum = std::conditional_t<Proto3, OpenEnum, ClosedEnum>;
  using ForeignEnum = std::conditional_t<Proto3, OpenEnum, ClosedForeignEnum>;

  One<std::int32_t> one_int32{};
  One<std::int64_t> one_int64{};
  One<std::uint32_t> one_uint32{};
  One<std::uint64_t> one_uint64{};
  One<std::int32_t> one_sint32{};
  One<std::int64_t> one_sint64{};
  One<std::uint32_t> one_fixed32{};
  One<std::uint64_t> one_fixed64{};
  One<std::int32_t> one_sfixed32{};
  One<std::int64_t> one_sfixed64{};
  One<float> one_float{};
  One<double> one_double{};
  One<bool> one_bool{};
  One<Str> one_string{};
  One<Str> one_bytes{};
  Box<Nested<Proto3>> one_nested;
  Box<Foreign<Proto3>> one_foreign;
  One<Enum> one_enum{};
  One<ForeignEnum> one_foreign_enum{};
  One<Str> one_string_piece{};
  One<Str> one_cord{};
  Box<AllTypes> recursive;

  Repeated<std::int32_t> many_int32;
  Repeated<std::int64_t> many_int64;
  Repeated<std::uint32_t> many_uint32;
  Repeated<std::uint64_t> many_uint64;
  Repeated<std::int32_t> many_sint32;
  Repeated<std::int64_t> many_sint64;
  Repeated<std::uint32_t> many_fixed32;
  Repeated<std::uint64_t> many_fixed64;
  Repeated<std::int32_t> many_sfixed32;
  Repeated<std::int64_t> many_sfixed64;
  Repeated<float> many_float;
  Repeated<double> many_double;
  Repeated<bool> many_bool;
  Repeated<Str> many_string;
  Repeated<Str> many_bytes;
  Repeated<Nested<Proto3>> many_nested;
  Repeated<Foreign<Proto3>> many_foreign;
  Repeated<Enum> many_enum;
  Repeated<ForeignEnum> many_foreign_enum;
  Repeated<Str> many_string_piece;
  Repeated<Str> many_cord;

  Map<std::int32_t, std::int32_t> map_int32;
  Map<std::int64_t, std::int64_t> map_int64;
  Map<std::uint32_t, std::uint32_t> map_uint32;
  Map<std::uint64_t, std::uint64_t> map_uint64;
  Map<std::int32_t, std::int32_t> map_sint32;
  Map<std::int64_t, std::int64_t> map_sint64;
  Map<std::uint32_t, std::uint32_t> map_fixed32;
  Map<std::uint64_t, std::uint64_t> map_fixed64;
  Map<std::int32_t, std::int32_t> map_sfixed32;
  Map<std::int64_t, std::int64_t> map_sfixed64;
  Map<std::int32_t, float> map_float;
  Map<std::int32_t, double> map_double;
  Map<bool, bool> map_bool;
  Map<Str, Str> map_string;
  Map<Str, Str> map_bytes;
  Map<Str, Nested<Proto3>> map_nested;
  Map<Str, Foreign<Proto3>> map_foreign;
  Map<Str, Enum> map_enum;
  Map<Str, ForeignEnum> map_foreign_enum;

  Repeated<std::int32_t> packed_int32;
  Repeated<std::int64_t> packed_int64;
  Repeated<std::uint32_t> packed_uint32;
  Repeated<std::uint64_t> packed_uint64;
  Repeated<std::int32_t> packed_sint32;
  Repeated<std::int64_t> packed_sint64;
  Repeated<std::uint32_t> packed_fixed32;
  Repeated<std::uint64_t> packed_fixed64;
  Repeated<std::int32_t> packed_sfixed32;
  Repeated<std::int64_t> packed_sfixed64;
  Repeated<float> packed_float;
  Repeated<double> packed_double;
  Repeated<bool> packed_bool;
  Repeated<Enum> packed_enum;

  Repeated<std::int32_t> unpacked_int32;
  Repeated<std::int64_t> unpacked_int64;
  Repeated<std::uint32_t> unpacked_uint32;
  Repeated<std::uint64_t> unpacked_uint64;
  Repeated<std::int32_t> unpacked_sint32;
  Repeated<std::int64_t> unpacked_sint64;
  Repeated<std::uint32_t> unpacked_fixed32;
  Repeated<std::uint64_t> unpacked_fixed64;
  Repeated<std::int32_t> unpacked_sfixed32;
  Repeated<std::int64_t> unpacked_sfixed64;
  Repeated<float> unpacked_float;
  Repeated<double> unpacked_double;
  Repeated<bool> unpacked_bool;
  Repeated<Enum> unpacked_enum;

  static constexpr Case<111, std::uint32_t> case_uint32{};
  static constexpr Case<112, Box<Nested<Proto3>>> case_nested{};
  static constexpr Case<113, Str> case_string{};
  static constexpr Case<114, Str> case_bytes{};
  static constexpr Case<115, bool> case_bool{};
  static constexpr Case<116, std::uint64_t> case_uint64{};
  static constexpr Case<117, float> case_float{};
  static constexpr Case<118, double> case_double{};
  static constexpr Case<119, Enum> case_enum{};
  Oneof<case_uint32, case_nested, case_string, case_bytes, case_bool, case_uint64, case_float,
        case_double, case_enum>
      choice;
  UnknownFields unknown_fields;
};

template <bool Proto3>
constexpr auto describe(Type<AllTypes<Proto3>>) {
  using M = AllTypes<Proto3>;
  return message<Proto3>(
      "AllTypes",
      field<1, &M::one_int32>("one_int32"),
      field<2, &M::one_int64>("one_int64"),
      field<3, &M::one_uint32>("one_uint32"),
      field<4, &M::one_uint64>("one_uint64"),
      field<5, &M::one_sint32, as::sint32>("one_sint32"),
      field<6, &M::one_sint64, as::sint64>("one_sint64"),
      field<7, &M::one_fixed32, as::fixed32>("one_fixed32"),
      field<8, &M::one_fixed64, as::fixed64>("one_fixed64"),
      field<9, &M::one_sfixed32, as::sfixed32>("one_sfixed32"),
      field<10, &M::one_sfixed64, as::sfixed64>("one_sfixed64"),
      field<11, &M::one_float>("one_float"),
      field<12, &M::one_double>("one_double"),
      field<13, &M::one_bool>("one_bool"),
      field<14, &M::one_string>("one_string"),
      field<15, &M::one_bytes, as::bytes>("one_bytes"),
      field<18, &M::one_nested>("one_nested"),
      field<19, &M::one_foreign>("one_foreign"),
      field<21, &M::one_enum>("one_enum"),
      field<22, &M::one_foreign_enum>("one_foreign_enum"),
      field<24, &M::one_string_piece>("one_string_piece"),
      field<25, &M::one_cord>("one_cord"),
      field<27, &M::recursive>("recursive"),
      field<31, &M::many_int32>("many_int32"),
      field<32, &M::many_int64>("many_int64"),
      field<33, &M::many_uint32>("many_uint32"),
      field<34, &M::many_uint64>("many_uint64"),
      field<35, &M::many_sint32, as::sint32>("many_sint32"),
      field<36, &M::many_sint64, as::sint64>("many_sint64"),
      field<37, &M::many_fixed32, as::fixed32>("many_fixed32"),
      field<38, &M::many_fixed64, as::fixed64>("many_fixed64"),
      field<39, &M::many_sfixed32, as::sfixed32>("many_sfixed32"),
      field<40, &M::many_sfixed64, as::sfixed64>("many_sfixed64"),
      field<41, &M::many_float>("many_float"),
      field<42, &M::many_double>("many_double"),
      field<43, &M::many_bool>("many_bool"),
      field<44, &M::many_string>("many_string"),
      field<45, &M::many_bytes, as::bytes>("many_bytes"),
      field<48, &M::many_nested>("many_nested"),
      field<49, &M::many_foreign>("many_foreign"),
      field<51, &M::many_enum>("many_enum"),
      field<52, &M::many_foreign_enum>("many_foreign_enum"),
      field<54, &M::many_string_piece>("many_string_piece"),
      field<55, &M::many_cord>("many_cord"),
      field<56, &M::map_int32>("map_int32"),
      field<57, &M::map_int64>("map_int64"),
      field<58, &M::map_uint32>("map_uint32"),
      field<59, &M::map_uint64>("map_uint64"),
      field<60, &M::map_sint32, as::key_sint32, as::sint32>("map_sint32"),
      field<61, &M::map_sint64, as::key_sint64, as::sint64>("map_sint64"),
      field<62, &M::map_fixed32, as::key_fixed32, as::fixed32>("map_fixed32"),
      field<63, &M::map_fixed64, as::key_fixed64, as::fixed64>("map_fixed64"),
      field<64, &M::map_sfixed32, as::key_sfixed32, as::sfixed32>("map_sfixed32"),
      field<65, &M::map_sfixed64, as::key_sfixed64, as::sfixed64>("map_sfixed64"),
      field<66, &M::map_float>("map_float"),
      field<67, &M::map_double>("map_double"),
      field<68, &M::map_bool>("map_bool"),
      field<69, &M::map_string>("map_string"),
      field<70, &M::map_bytes, as::bytes>("map_bytes"),
      field<71, &M::map_nested>("map_nested"),
      field<72, &M::map_foreign>("map_foreign"),
      field<73, &M::map_enum>("map_enum"),
      field<74, &M::map_foreign_enum>("map_foreign_enum"),
      field<75, &M::packed_int32, as::packed>("packed_int32"),
      field<76, &M::packed_int64, as::packed>("packed_int64"),
      field<77, &M::packed_uint32, as::packed>("packed_uint32"),
      field<78, &M::packed_uint64, as::packed>("packed_uint64"),
      field<79, &M::packed_sint32, as::sint32, as::packed>("packed_sint32"),
      field<80, &M::packed_sint64, as::sint64, as::packed>("packed_sint64"),
      field<81, &M::packed_fixed32, as::fixed32, as::packed>("packed_fixed32"),
      field<82, &M::packed_fixed64, as::fixed64, as::packed>("packed_fixed64"),
      field<83, &M::packed_sfixed32, as::sfixed32, as::packed>("packed_sfixed32"),
      field<84, &M::packed_sfixed64, as::sfixed64, as::packed>("packed_sfixed64"),
      field<85, &M::packed_float, as::packed>("packed_float"),
      field<86, &M::packed_double, as::packed>("packed_double"),
      field<87, &M::packed_bool, as::packed>("packed_bool"),
      field<88, &M::packed_enum, as::packed>("packed_enum"),
      field<89, &M::unpacked_int32, as::unpacked>("unpacked_int32"),
      field<90, &M::unpacked_int64, as::unpacked>("unpacked_int64"),
      field<91, &M::unpacked_uint32, as::unpacked>("unpacked_uint32"),
      field<92, &M::unpacked_uint64, as::unpacked>("unpacked_uint64"),
      field<93, &M::unpacked_sint32, as::sint32, as::unpacked>("unpacked_sint32"),
      field<94, &M::unpacked_sint64, as::sint64, as::unpacked>("unpacked_sint64"),
      field<95, &M::unpacked_fixed32, as::fixed32, as::unpacked>("unpacked_fixed32"),
      field<96, &M::unpacked_fixed64, as::fixed64, as::unpacked>("unpacked_fixed64"),
      field<97, &M::unpacked_sfixed32, as::sfixed32, as::unpacked>("unpacked_sfixed32"),
      field<98, &M::unpacked_sfixed64, as::sfixed64, as::unpacked>("unpacked_sfixed64"),
      field<99, &M::unpacked_float, as::unpacked>("unpacked_float"),
      field<100, &M::unpacked_double, as::unpacked>("unpacked_double"),
      field<101, &M::unpacked_bool, as::unpacked>("unpacked_bool"),
      field<102, &M::unpacked_enum, as::unpacked>("unpacked_enum"),
      field<111, &M::choice>("case_uint32"),
      field<112, &M::choice>("case_nested"),
      field<113, &M::choice>("case_string"),
      field<114, &M::choice, as::bytes>("case_bytes"),
      field<115, &M::choice>("case_bool"),
      field<116, &M::choice>("case_uint64"),
      field<117, &M::choice>("case_float"),
      field<118, &M::choice>("case_double"),
      field<119, &M::choice>("case_enum"));
}

}  // namespace conformance
