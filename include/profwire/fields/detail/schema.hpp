// A message's fields in the order of their numbers, and the checks on its declaration as a whole.
// Nothing here looks into a submessage's list, which is what lets messages be recursive.
#pragma once

#include <profwire/fields/detail/field.hpp>

namespace profwire::detail {

template <class... Fields>
struct FieldList {};

// Sorting the fields by number needs no recursion. A field's rank is how many fields have a lower
// number. RankedFields inherits from Ranked<rank, Field> for each field, and overload resolution in
// field_of_rank<N> then picks the base class with rank N.
template <std::size_t Rank, class Field>
struct Ranked {};
template <class... Entries>
struct RankedFields : Entries... {};
template <std::size_t Rank, class Field>
Field field_of_rank(const Ranked<Rank, Field>&);

template <class A, class B>
constexpr bool same_member([[maybe_unused]] A a, [[maybe_unused]] B b) {
  if constexpr (stl::is_same_v<A, B>) {
    return a == b;
  } else {
    return false;
  }
}

// has_members says whether a struct has at least so many members, by trying to initialize that many
// from a type that converts to anything. This is how a member that is missing from the field list
// is found.
struct AnyInitializer {
  template <class T>
  operator T() const;
};

template <class Message, class Indices, class = void>
inline constexpr bool has_members = false;
template <class Message, std::size_t... Indices>
inline constexpr bool
    has_members<Message, stl::index_sequence<Indices...>,
                stl::void_t<decltype(Message{(void(Indices), AnyInitializer{})...})>> = true;

template <class Message, class = void>
inline constexpr bool has_unknown_fields = false;
template <class Message>
inline constexpr bool has_unknown_fields<Message, stl::void_t<decltype(Message::unknown_fields)>> =
    stl::is_same_v<decltype(Message::unknown_fields), UnknownFields>;

template <class Field, class Member>
constexpr bool is_unset(const Member& member) {
  if constexpr (Field::shape == Shape::implicit_presence) {
    return member == typename Field::Value{};
  } else if constexpr (Field::is_singular) {
    return !member.has_value();
  } else {
    return member.empty();
  }
}

template <class Message, class... Fields>
struct CheckedFields {
  static constexpr std::size_t count = sizeof...(Fields);
  static constexpr std::uint32_t numbers[count + 1] = {Fields::number..., 0};
  static constexpr std::size_t member_count =
      (0U + ... + (Fields::SlotInfo::opens_member ? 1U : 0U));

  // The position among the fields sorted by number.
  static constexpr std::size_t rank_of([[maybe_unused]] std::uint32_t number) {
    return (0U + ... + (Fields::number < number ? 1U : 0U));
  }

  template <class Pointer>
  static constexpr std::size_t fields_in([[maybe_unused]] Pointer member) {
    return (0U + ... + (same_member(member, Fields::pointer) ? 1U : 0U));
  }

  static_assert((stl::is_same_v<typename Fields::Message, Message> && ...),
                "Every field must be a member of the message that is described");
  static_assert((check_field<Fields>() && ...));
  static_assert(((rank_of(Fields::number + 1) == rank_of(Fields::number) + 1) && ...),
                "Two fields have the same number");
  static_assert(has_distinct_names(declaration_of<Message>.field_names, count),
                "Two fields have the same name");
  static_assert(((fields_in(Fields::pointer) == Fields::SlotInfo::fields_in_member) && ...),
                "List each member once, and a Oneof once for each of its cases");
  static_assert(stl::is_aggregate_v<Message> && stl::is_trivially_destructible_v<Message> &&
                    alignof(Message) <= Arena::alignment,
                "A message is a plain struct, with no constructor, destructor or alignas");
  static_assert(has_unknown_fields<Message>,
                "A message needs the member `UnknownFields unknown_fields;`");
  static_assert(!has_members<Message, stl::make_index_sequence<member_count + 2>>,
                "A member of this message is missing from its field list");
  static_assert(initializes_members<Message>,
                "Give each plain member an initializer: `std::int64_t count = 0;`");
  static_assert(
      (is_unset<Fields>(default_instance<Message>.*Fields::pointer) && ...),
      "A new message must be empty. A default belongs in the type: Optional<std::int32_t, 3>");

  template <bool LastFirst, std::size_t... Ranks>
  static auto sort(stl::index_sequence<Ranks...> /*ranks*/) {
    using ByRank [[maybe_unused]] = RankedFields<Ranked<rank_of(Fields::number), Fields>...>;
    return FieldList<decltype(field_of_rank<(LastFirst ? count - 1 - Ranks : Ranks)>(
        ByRank{}))...>{};
  }
};

template <class Message, class Declaration>
struct SchemaFrom {
  static_assert(always_false<Message>, "A message's describe() must return proto2() or proto3()");
};

template <class Message, Syntax TheSyntax, class... Declarations>
struct SchemaFrom<Message, MessageDeclaration<TheSyntax, Declarations...>> {
  using Checked = CheckedFields<Message, Field<TheSyntax, Declarations>...>;
  static constexpr Syntax syntax = TheSyntax;
  static constexpr std::size_t count = sizeof...(Declarations);

  using Fields = decltype(Checked::template sort<false>(stl::make_index_sequence<count>{}));
  using FieldsLastFirst = decltype(Checked::template sort<true>(stl::make_index_sequence<count>{}));

  // The position in the declaration, where the names are.
  static constexpr std::size_t position_of(std::uint32_t number) {
    std::size_t position = 0;
    while (Checked::numbers[position] != number) ++position;
    return position;
  }
};

template <class Message, bool = is_message<Message>>
struct Schema : SchemaFrom<Message, DeclarationOf<Message>> {};

template <class Message>
struct Schema<Message, false> {
  static_assert(always_false<Message>,
                "This type is not a message: no describe(profwire::Type<T>) stands beside it. For "
                "a Box or a Document, pass *it");
  using Fields = FieldList<>;
  using FieldsLastFirst = FieldList<>;
};

template <class Message>
using FieldsOf = typename Schema<Message>::Fields;

}  // namespace profwire::detail
