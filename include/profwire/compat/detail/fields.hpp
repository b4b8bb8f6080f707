// Generic access to the fields of any stand-in. Each stand-in names the profwire struct of the same
// message, and that struct's field list drives the code that parses, serializes, merges and clears
// it.
//
// A stand-in stores each field in an Optional (a number or an enum), an Owned (a string or a
// submessage), a RepeatedField, a RepeatedPtrField or a Map. Every Map is from strings to messages.
#pragma once

#include <profwire/compat/detail/lists.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

#include <profwire/compat/detail/map.hpp>
#include <profwire/compat/detail/owned.hpp>
#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail::compat {

// A tag type that selects one field's overload of a stand-in's storage_of().
template <std::uint32_t Number>
using FieldNumber = std::integral_constant<std::uint32_t, Number>;

template <class Struct, std::uint32_t Number>
constexpr stl::string_view field_name() {
  return declaration_of<Struct>.field_names[Schema<Struct>::position_of(Number)];
}

// Every stand-in makes this a friend. It and the structs derived from it hold static functions in
// place of free ones, because argument-dependent lookup would offer a free function in this
// namespace to a user's unqualified call, such as merge(a, b).
struct FieldAccess {
  template <class Message>
  static typename Message::Struct* struct_of();
  template <class Message>
  using StructOf = std::remove_pointer_t<decltype(struct_of<Message>())>;

  // Returns the member that stores `field`. If this does not compile, the struct has a field that
  // the stand-in lacks.
  template <class Message, class Field>
  PROFWIRE_DETAIL_INLINE static auto& storage_of(Message& message, Field /*field*/) {
    auto& storage = Message::storage_of(message, FieldNumber<Field::number>{});
    using Value = typename std::remove_reference_t<decltype(storage)>::value_type;
    if constexpr (Field::shape == Shape::map) {
      static_assert(
          std::is_same_v<typename Field::Member, Map<Str, StructOf<typename Value::second_type>>>,
          "The struct's field is another type of map");
    } else if constexpr (Field::Encoding::is_message) {
      static_assert(std::is_same_v<StructOf<Value>, typename Field::Value>,
                    "The struct's field holds another type of message");
    } else {
      using Wanted =
          std::conditional_t<Field::Encoding::is_scalar, typename Field::Value, std::string>;
      static_assert(std::is_same_v<Value, Wanted>, "The struct's field holds another type");
    }
    return storage;
  }

  template <class Message>
  PROFWIRE_DETAIL_INLINE static auto& unknown_fields(Message& message) {
    return message.unknown_fields_;
  }

  // Calls `visit` with each field's declaration, in the order of their numbers.
  template <class Message, class Visitor>
  PROFWIRE_DETAIL_INLINE static void for_each_field(const Visitor& visit) {
    for_each_in(FieldsOf<StructOf<Message>>{}, visit);
  }

  template <class... Fields, class Visitor>
  PROFWIRE_DETAIL_INLINE static void for_each_in(FieldList<Fields...> /*fields*/,
                                                 const Visitor& visit) {
    (visit(Fields{}), ...);
  }
};

}  // namespace profwire::detail::compat
