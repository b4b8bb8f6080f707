// Declaring a message or an enum. Beside the type, in its namespace, stands a function that lists
// its fields:
//
//   constexpr auto describe(profwire::Type<Reading>) {
//     using namespace profwire;
//     return proto3("acme.Reading",
//                   field<1, &Reading::sensor>("sensor"),
//                   field<2, &Reading::offset, as::sint32>("offset"));
//   }
//
// The codec uses only the function's return type, so the names cost nothing until they are printed.
#pragma once

#include <profwire/values/borrow.hpp>
#include <profwire/values/box.hpp>
#include <profwire/values/map.hpp>
#include <profwire/values/oneof.hpp>
#include <profwire/values/optional.hpp>
#include <profwire/values/repeated.hpp>
#include <profwire/values/str.hpp>
#include <profwire/values/unknown_fields.hpp>

namespace profwire {

// The parameter by which describe() is found.
template <class T>
struct Type {};

namespace detail {

// Numbered as in descriptor.proto.
enum class FieldType : std::uint8_t {
  none = 0,
  float64 = 1,
  float32 = 2,
  int64 = 3,
  uint64 = 4,
  int32 = 5,
  fixed64 = 6,
  fixed32 = 7,
  boolean = 8,
  string = 9,
  message = 11,
  bytes = 12,
  uint32 = 13,
  enumeration = 14,
  sfixed32 = 15,
  sfixed64 = 16,
  sint32 = 17,
  sint64 = 18,
};

enum class Syntax : std::uint8_t { proto2, proto3 };

enum class OptionKind : std::uint8_t { type, key_type, required, packed, unpacked };

struct FieldOption {
  OptionKind kind;
  FieldType type = FieldType::none;
};
constexpr FieldOption value_as(FieldType type) { return {OptionKind::type, type}; }
constexpr FieldOption key_as(FieldType type) { return {OptionKind::key_type, type}; }

template <std::uint32_t Number, auto Member, const FieldOption&... Options>
struct FieldDeclaration {
  stl::string_view name;
};

template <Syntax TheSyntax, class... Fields>
struct MessageDeclaration {
  stl::string_view name;
  stl::string_view field_names[sizeof...(Fields) + 1];  // one spare, as a message may have no field
};

struct EnumValue {
  std::int32_t number;
  stl::string_view name;
};

template <class Enum>
struct EnumValueOf {
  EnumValue value;
};

template <bool Closed, std::size_t Count>
struct EnumDeclaration {
  static constexpr bool closed = Closed;
  static constexpr std::size_t count = Count;

  stl::string_view name;
  EnumValue values[Count];
};

}  // namespace detail

// What a field's C++ type does not say. For a map, a type applies to the value and key_ to the key.
namespace as {

inline constexpr detail::FieldOption required{detail::OptionKind::required};
inline constexpr detail::FieldOption packed{detail::OptionKind::packed};
inline constexpr detail::FieldOption unpacked{detail::OptionKind::unpacked};

inline constexpr detail::FieldOption bytes = detail::value_as(detail::FieldType::bytes);
inline constexpr detail::FieldOption sint32 = detail::value_as(detail::FieldType::sint32);
inline constexpr detail::FieldOption sint64 = detail::value_as(detail::FieldType::sint64);
inline constexpr detail::FieldOption fixed32 = detail::value_as(detail::FieldType::fixed32);
inline constexpr detail::FieldOption fixed64 = detail::value_as(detail::FieldType::fixed64);
inline constexpr detail::FieldOption sfixed32 = detail::value_as(detail::FieldType::sfixed32);
inline constexpr detail::FieldOption sfixed64 = detail::value_as(detail::FieldType::sfixed64);

inline constexpr detail::FieldOption key_sint32 = detail::key_as(detail::FieldType::sint32);
inline constexpr detail::FieldOption key_sint64 = detail::key_as(detail::FieldType::sint64);
inline constexpr detail::FieldOption key_fixed32 = detail::key_as(detail::FieldType::fixed32);
inline constexpr detail::FieldOption key_fixed64 = detail::key_as(detail::FieldType::fixed64);
inline constexpr detail::FieldOption key_sfixed32 = detail::key_as(detail::FieldType::sfixed32);
inline constexpr detail::FieldOption key_sfixed64 = detail::key_as(detail::FieldType::sfixed64);

}  // namespace as

// One field. A oneof's member is listed once for each of its cases, under that case's number.
template <std::uint32_t Number, auto Member, const detail::FieldOption&... Options>
constexpr detail::FieldDeclaration<Number, Member, Options...> field(
    detail::stl::string_view name) {
  return {name};
}

// A message, under its name with the package. The fields may come in any order.
template <class... Fields>
constexpr detail::MessageDeclaration<detail::Syntax::proto2, Fields...> proto2(
    detail::stl::string_view full_name, Fields... fields) {
  return {full_name, {fields.name..., {}}};
}

template <class... Fields>
constexpr detail::MessageDeclaration<detail::Syntax::proto3, Fields...> proto3(
    detail::stl::string_view full_name, Fields... fields) {
  return {full_name, {fields.name..., {}}};
}

// One value of an enum.
template <class Enum>
constexpr detail::EnumValueOf<Enum> enumerator(Enum value, detail::stl::string_view name) {
  return {{static_cast<std::int32_t>(value), name}};
}

// A proto3 enum: a field keeps a number that is not listed.
template <class Enum, class... More>
constexpr detail::EnumDeclaration<false, 1 + sizeof...(More)> open_enum(
    detail::stl::string_view full_name, detail::EnumValueOf<Enum> first, More... more) {
  return {full_name, {first.value, detail::EnumValueOf<Enum>(more).value...}};
}

// A proto2 enum: a number that is not listed goes to the unknown fields.
template <class Enum, class... More>
constexpr detail::EnumDeclaration<true, 1 + sizeof...(More)> closed_enum(
    detail::stl::string_view full_name, detail::EnumValueOf<Enum> first, More... more) {
  return {full_name, {first.value, detail::EnumValueOf<Enum>(more).value...}};
}

}  // namespace profwire
