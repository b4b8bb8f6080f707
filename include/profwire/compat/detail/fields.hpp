// How code that is written once reaches the fields of any stand-in, by its struct's field list.
//
// A stand-in holds each field in an Optional (a number or an enum), an Owned (a string or a
// submessage), a RepeatedField or a RepeatedPtrField.
#pragma once

#include <profwire/compat/detail/repeated_ptr_field.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

#include <profwire/compat/detail/owned.hpp>
#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail::compat {

// Picks a field's overload of a stand-in's holder().
template <std::uint32_t Number>
using FieldNumber = std::integral_constant<std::uint32_t, Number>;

template <class Struct, std::uint32_t Number>
constexpr stl::string_view field_name() {
  return declaration_of<Struct>.field_names[Schema<Struct>::position_of(Number)];
}

// Every stand-in's friend. This and what derives from it are structs of static functions, since
// a user's call on a stand-in could find a function in this namespace by its argument.
struct FieldAccess {
  template <class Message>
  static typename Message::Struct* struct_of();
  template <class Message>
  using StructOf = std::remove_pointer_t<decltype(struct_of<Message>())>;

  // If this does not compile, the struct has a field that the stand-in lacks.
  template <class Message, class Field>
  PROFWIRE_DETAIL_INLINE static auto& holder(Message& message, Field /*field*/) {
    auto& held = Message::holder(message, FieldNumber<Field::number>{});
    using Value = typename std::remove_reference_t<decltype(held)>::value_type;
    if constexpr (Field::Encoding::is_message) {
      static_assert(std::is_same_v<StructOf<Value>, typename Field::Value>,
                    "The struct's field holds another type of message");
    } else {
      using Wanted =
          std::conditional_t<Field::Encoding::is_scalar, typename Field::Value, std::string>;
      static_assert(std::is_same_v<Value, Wanted>, "The struct's field holds another type");
    }
    return held;
  }

  template <class Message>
  PROFWIRE_DETAIL_INLINE static auto& unknown_fields(Message& message) {
    return message.unknown_fields_;
  }

  // In the order of their numbers.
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
