// How the protobuf types map to C++ types and to wire bits.
#pragma once

#include <profwire/fields/declare.hpp>
#include <profwire/wire/format.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

template <class T>
using DeclarationOf = decltype(describe(Type<T>{}));

template <class T, class = void>
inline constexpr bool is_described = false;
template <class T>
inline constexpr bool is_described<T, stl::void_t<DeclarationOf<T>>> = true;

// Only classes are tested for a describe(). operator== may meet an enum before its describe() is
// declared, and the compiler would remember that answer for the rest of the file.
template <class T, bool = stl::is_class_v<T>>
inline constexpr bool is_message = false;
template <class T>
inline constexpr bool is_message<T, true> = is_described<T>;

// The second parameter keeps the symbol apart in files with the C++ library and files without.
template <class T, class = stl::string_view>
inline constexpr auto declaration_of = describe(Type<T>{});

// The type of a field that has no as:: option.
template <class T>
constexpr FieldType natural_type() {
  if (stl::is_same_v<T, double>) return FieldType::float64;
  if (stl::is_same_v<T, float>) return FieldType::float32;
  if (stl::is_same_v<T, bool>) return FieldType::boolean;
  if (stl::is_same_v<T, std::int32_t>) return FieldType::int32;
  if (stl::is_same_v<T, std::int64_t>) return FieldType::int64;
  if (stl::is_same_v<T, std::uint32_t>) return FieldType::uint32;
  if (stl::is_same_v<T, std::uint64_t>) return FieldType::uint64;
  if (stl::is_same_v<T, Str>) return FieldType::string;
  if (stl::is_enum_v<T>) return FieldType::enumeration;
  return stl::is_class_v<T> ? FieldType::message : FieldType::none;
}

// The plain type that shares a C++ type with `type`: int32 for sint32, and string for bytes.
constexpr FieldType stored_as(FieldType type) {
  if (type == FieldType::sint32 || type == FieldType::sfixed32) return FieldType::int32;
  if (type == FieldType::sint64 || type == FieldType::sfixed64) return FieldType::int64;
  if (type == FieldType::fixed32) return FieldType::uint32;
  if (type == FieldType::fixed64) return FieldType::uint64;
  return type == FieldType::bytes ? FieldType::string : type;
}

constexpr WireType wire_type_for(FieldType type) {
  switch (type) {
    case FieldType::float32:
    case FieldType::fixed32:
    case FieldType::sfixed32: return WireType::fixed32;
    case FieldType::float64:
    case FieldType::fixed64:
    case FieldType::sfixed64: return WireType::fixed64;
    case FieldType::string:
    case FieldType::bytes:
    case FieldType::message: return WireType::length_delimited;
    default: return WireType::varint;
  }
}

// The unsigned type that carries a scalar on the wire.
template <FieldType Type>
using WireBits =
    stl::conditional_t<wire_type_for(Type) == WireType::fixed32, std::uint32_t, std::uint64_t>;

template <FieldType Type, class T>
PROFWIRE_DETAIL_INLINE WireBits<Type> to_wire(T value) {
  if constexpr (Type == FieldType::sint32) {
    return zigzag_encode32(value);
  } else if constexpr (Type == FieldType::sint64) {
    return zigzag_encode64(value);
  } else if constexpr (stl::is_floating_point_v<T>) {
    return bit_cast<WireBits<Type>>(value);
  } else {
    return static_cast<WireBits<Type>>(value);  // a negative int32 or enum widens to ten bytes
  }
}

template <FieldType Type, class T>
PROFWIRE_DETAIL_INLINE T from_wire(WireBits<Type> bits) {
  if constexpr (Type == FieldType::sint32) {
    return zigzag_decode32(static_cast<std::uint32_t>(bits));
  } else if constexpr (Type == FieldType::sint64) {
    return zigzag_decode64(bits);
  } else if constexpr (stl::is_floating_point_v<T>) {
    return bit_cast<T>(bits);
  } else if constexpr (stl::is_enum_v<T>) {
    return static_cast<T>(static_cast<std::int32_t>(bits));
  } else {
    return static_cast<T>(bits);
  }
}

// Floats compare by their bits: -0.0 is not zero, and NaN equals itself.
template <class T>
PROFWIRE_DETAIL_INLINE bool same_value(T a, T b) {
  if constexpr (stl::is_floating_point_v<T>) {
    return to_wire<natural_type<T>()>(a) == to_wire<natural_type<T>()>(b);
  } else {
    return a == b;
  }
}

template <class T>
constexpr bool is_closed_enum() {
  if constexpr (stl::is_enum_v<T> && is_described<T>) {
    return DeclarationOf<T>::closed;
  } else {
    return false;
  }
}

// A closed enum's numbers apart from its names, which firmware should not have to link.
template <class Enum>
struct EnumNumbers {
  constexpr EnumNumbers() {
    for (std::size_t i = 0; i < DeclarationOf<Enum>::count; ++i) {
      numbers[i] = declaration_of<Enum>.values[i].number;
    }
  }
  std::int32_t numbers[DeclarationOf<Enum>::count] = {};
};

template <class Enum>
bool is_known_enum_value(Enum value) {
  static constexpr EnumNumbers<Enum> listed;
  for (const std::int32_t number : listed.numbers) {
    if (number == static_cast<std::int32_t>(value)) return true;
  }
  return false;
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
