// Derives a message's descriptor from its field list. The tables are constants: no code runs to
// build them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail {

template <class Message>
const MessageDescriptor& descriptor_of();

template <class T>
inline constexpr bool holds_message = natural_type<T>() == FieldType::message;

template <class T>
AnyValue to_any(const T& value) {
  AnyValue any;
  if constexpr (holds_message<T>) {
    any.message = const_cast<T*>(&value);
  } else if constexpr (std::is_same_v<T, Str>) {
    any.text = value;
  } else {
    any.bits = to_wire<natural_type<T>()>(value);
  }
  return any;
}

template <class T>
T from_any(const AnyValue& any) {
  if constexpr (std::is_same_v<T, Str>) {
    return any.text;
  } else {
    constexpr FieldType type = natural_type<T>();
    return from_wire<type, T>(static_cast<WireBits<type>>(any.bits));
  }
}

// Keyed by the slot and not by the field, so that fields of one C++ type share these functions.
template <class Slot>
struct ErasedSlot {
  using Member = typename Slot::Member;
  using Value = typename Slot::Value;
  static constexpr bool is_map = Slot::shape == Shape::map;
  static constexpr bool is_list = Slot::shape == Shape::repeated;

  static Member& typed(void* member) { return *static_cast<Member*>(member); }
  static const Member& typed(const void* member) { return *static_cast<const Member*>(member); }

  static std::size_t size(const void* member) {
    if constexpr (is_map || is_list) {
      return typed(member).size();
    } else {
      return Slot::has(typed(member)) ? 1 : 0;
    }
  }

  static AnyValue get(const void* member, [[maybe_unused]] std::size_t index) {
    if constexpr (is_map) {
      return detail::to_any(typed(member).begin()[index].value);
    } else if constexpr (is_list) {
      return detail::to_any(typed(member)[index]);
    } else {
      return detail::to_any(Slot::get(typed(member)));
    }
  }

  static bool put(void* member, [[maybe_unused]] Arena& arena, [[maybe_unused]] const AnyValue& key,
                  AnyValue& value) {
    if constexpr (is_map) {
      return fill(typed(member).ensure(arena, from_any<typename Slot::Key>(key)), value);
    } else if constexpr (is_list) {
      return fill(typed(member).add(arena), value);
    } else if constexpr (holds_message<Value>) {
      return fill(Slot::ensure(typed(member), arena), value);
    } else {
      replace(member, 0, value);
      return true;
    }
  }

  static bool fill(Value* place, AnyValue& value) {
    if constexpr (holds_message<Value>) {
      value.message = place;
    } else if (place != nullptr) {
      *place = from_any<Value>(value);
    }
    return place != nullptr;
  }

  static void replace([[maybe_unused]] void* member, [[maybe_unused]] std::size_t index,
                      [[maybe_unused]] const AnyValue& value) {
    if constexpr (holds_message<Value>) {
      return;
    } else if constexpr (is_map) {
      typed(member).begin()[index].value = from_any<Value>(value);
    } else if constexpr (is_list) {
      typed(member)[index] = from_any<Value>(value);
    } else {
      Slot::set(typed(member), from_any<Value>(value));
    }
  }

  static void erase(void* member, [[maybe_unused]] std::size_t index) {
    if constexpr (is_map) {
      typed(member).erase(typed(member).begin()[index].key);
    } else if constexpr (is_list) {
      typed(member).erase(typed(member).begin() + index);
    } else {
      Slot::clear(typed(member));
    }
  }

  static constexpr FieldAccess table() {
    FieldAccess access{size, get, put, replace, erase, nullptr, nullptr, nullptr};
    if constexpr (is_map) {
      access.key = [](const void* member, std::size_t index) {
        return detail::to_any(typed(member).begin()[index].key);
      };
      access.find = [](const void* member, const AnyValue& key) {
        return detail::index_of(typed(member)).find(from_any<typename Slot::Key>(key));
      };
      access.next_by_key = [](const void* member, std::uint32_t index) {
        return detail::index_of(typed(member)).neighbor(index, true);
      };
    }
    return access;
  }
};

template <class Slot>
inline constexpr FieldAccess access_of = ErasedSlot<Slot>::table();

template <class Enum>
inline constexpr EnumDescriptor enum_descriptor_of = {declaration_of<Enum>.name,
                                                      {declaration_of<Enum>.values,
                                                       DeclarationOf<Enum>::count},
                                                      DeclarationOf<Enum>::closed};

template <auto Pointer>
void* locate_member(void* message) {
  return &(static_cast<typename MemberPointer<decltype(Pointer)>::Message*>(message)->*Pointer);
}

template <class Field>
constexpr FieldDescriptor make_field_descriptor() {
  using Message = typename Field::Message;
  using Value = typename Field::Value;
  constexpr std::size_t position = Schema<Message>::position_of(Field::number);
  FieldDescriptor field{declaration_of<Message>.field_names[position],
                        Field::number,
                        Field::shape,
                        Field::Encoding::type,
                        Field::KeyEncoding::type,
                        Field::required,
                        Field::packed,
                        locate_member<Field::pointer>,
                        &access_of<typename Field::Slot>,
                        nullptr,
                        nullptr};
  if constexpr (holds_message<Value>) field.message_type = descriptor_of<Value>;
  if constexpr (std::is_enum_v<Value>) field.enum_type = &enum_descriptor_of<Value>;
  return field;
}

template <class List>
struct FieldTable;
template <class... Fields>
struct FieldTable<FieldList<Fields...>> {
  // One spare, as a message may have no field.
  static constexpr FieldDescriptor fields[sizeof...(Fields) + 1] = {
      make_field_descriptor<Fields>()..., {}};
};

template <class Message>
const MessageDescriptor& descriptor_of() {
  using Table = FieldTable<FieldsOf<Message>>;  // first, so that a wrong type is told so in words
  static constexpr MessageDescriptor descriptor = {declaration_of<Message>.name,
                                                   {Table::fields, Schema<Message>::count},
                                                   Schema<Message>::syntax,
                                                   sizeof(Message),
                                                   locate_member<&Message::unknown_fields>,
                                                   [](Arena& arena, std::size_t size) {
                                                     return arena.allocate(size);
                                                   }};
  return descriptor;
}

}  // namespace profwire::detail
