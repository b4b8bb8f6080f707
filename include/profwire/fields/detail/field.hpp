// All that is known at compile time about one declared field, and the checks on its declaration.
#pragma once

#include <profwire/fields/detail/slot.hpp>

namespace profwire::detail {

template <class Pointer>
struct MemberPointer;
template <class TheMessage, class TheMember>
struct MemberPointer<TheMember TheMessage::*> {
  using Message = TheMessage;
  using Member = TheMember;
};

// How one value is written. Fields that agree on this share their code.
template <FieldType TheType, class T, bool ChecksUtf8>
struct Encoding {
  using Value = T;
  static constexpr FieldType type = TheType;
  static constexpr WireType wire_type = wire_type_for(TheType);
  static constexpr bool is_message = TheType == FieldType::message;
  static constexpr bool is_string_or_bytes = stored_as(TheType) == FieldType::string;
  static constexpr bool is_scalar = wire_type != WireType::length_delimited;
  static constexpr bool is_closed_enum = detail::is_closed_enum<T>();
  static constexpr bool checks_utf8 = ChecksUtf8;
};

template <Syntax TheSyntax, FieldType Given, class T,
          FieldType Chosen = (Given != FieldType::none ? Given : natural_type<T>())>
using EncodingFor = Encoding<Chosen, T, TheSyntax == Syntax::proto3 && Chosen == FieldType::string>;

template <class Member>
struct KeyOf {
  using Type = void;
};
template <class Key, class T>
struct KeyOf<Map<Key, T>> {
  using Type = Key;
};

// One field of a message, as the codec's templates see it: its number, tag, member and encoding.
template <Syntax TheSyntax, class Declaration>
struct Field {
  static_assert(always_false<Declaration>, "A field's second argument must be &Message::member");
};

template <Syntax TheSyntax, std::uint32_t Number, class TheMessage, class TheMember,
          TheMember TheMessage::*Pointer, const FieldOption&... Options>
struct Field<TheSyntax, FieldDeclaration<Number, Pointer, Options...>> {
  template <OptionKind Kind>
  static constexpr int count_of = (0 + ... + (Options.kind == Kind ? 1 : 0));
  template <OptionKind Kind>
  static constexpr auto type_from = static_cast<FieldType>(
      (0 | ... | (Options.kind == Kind ? static_cast<int>(Options.type) : 0)));

  using Message = TheMessage;
  using Member = TheMember;
  using SlotInfo = SlotFor<Member, Number>;
  using Slot = typename SlotInfo::Type;
  using Value = typename Slot::Value;
  using Key = typename KeyOf<Member>::Type;
  using Encoding = EncodingFor<TheSyntax, type_from<OptionKind::type>, Value>;
  using KeyEncoding = EncodingFor<TheSyntax, type_from<OptionKind::key_type>, Key>;

  static constexpr Syntax syntax = TheSyntax;
  static constexpr std::uint32_t number = Number;
  static constexpr auto pointer = Pointer;
  static constexpr Shape shape = Slot::shape;
  static constexpr bool is_singular = shape != Shape::repeated && shape != Shape::map;
  static constexpr bool required = count_of<OptionKind::required> != 0;
  // A reader takes a list of scalars both packed and not; `packed` is how it is written.
  static constexpr bool packable = shape == Shape::repeated && Encoding::is_scalar;
  static constexpr bool packed = packable && count_of<OptionKind::unpacked> == 0 &&
                                 (TheSyntax == Syntax::proto3 || count_of<OptionKind::packed> != 0);

  // The tag of one value or one map entry, and that of a packed run.
  static constexpr std::uint32_t tag =
      make_tag(Number, shape == Shape::map ? WireType::length_delimited : Encoding::wire_type);
  static constexpr std::uint32_t packed_tag = make_tag(Number, WireType::length_delimited);

  PROFWIRE_DETAIL_INLINE static constexpr Member& in(Message& message) { return message.*Pointer; }
  PROFWIRE_DETAIL_INLINE static constexpr const Member& in(const Message& message) {
    return message.*Pointer;
  }
};

constexpr stl::string_view name_in(stl::string_view name) { return name; }
constexpr stl::string_view name_in(const EnumValue& value) { return value.name; }

// In GCC 8, comparing string_views is no constant expression.
constexpr bool is_same_name(stl::string_view a, stl::string_view b) {
  bool is_same = a.size() == b.size();
  for (std::size_t i = 0; is_same && i != a.size(); ++i) is_same = a.data()[i] == b.data()[i];
  return is_same;
}

// Whether the first `count` fields' names, or enum values, all have different names. It hashes
// them, since comparing each pair of a long list would pass the compiler's limit on steps.
template <class Named, std::size_t Size>
constexpr bool has_distinct_names(const Named (&list)[Size], std::size_t count) {
  constexpr std::size_t slots = 2 * Size + 1;
  std::size_t seen[slots] = {};  // positions in the list, counted from 1
  for (std::size_t i = 0; i != count; ++i) {
    const stl::string_view name = detail::name_in(list[i]);
    std::uint32_t hash = 0;
    for (const char c : name) hash = (hash + static_cast<unsigned char>(c)) * 0x9E3779B1U;
    std::size_t at = hash % slots;
    for (; seen[at] != 0; at = (at + 1) % slots) {
      if (detail::is_same_name(detail::name_in(list[seen[at] - 1]), name)) return false;
    }
    seen[at] = i + 1;
  }
  return true;
}

template <class Enum, class = void>
inline constexpr bool is_based_on_int32 = false;
template <class Enum>  // only an enum with a fixed underlying type can be brace-initialized so
inline constexpr bool is_based_on_int32<Enum, stl::void_t<decltype(Enum{std::int32_t{}})>> =
    stl::is_same_v<stl::underlying_type_t<Enum>, std::int32_t>;

template <class Field>
constexpr void check_enum_field() {
  using Enum = typename Field::Value;
  static_assert(is_based_on_int32<Enum>, "Declare an enum with `: std::int32_t`");
  static_assert(is_described<Enum>,
                "This enum needs a describe() that returns open_enum() or closed_enum()");
  if constexpr (is_described<Enum>) {
    static_assert(has_distinct_names(declaration_of<Enum>.values, DeclarationOf<Enum>::count),
                  "Two values of this enum have the same name");
    constexpr bool starts_at_zero = declaration_of<Enum>.values[0].number == 0;
    static_assert(!is_closed_enum<Enum>() || Field::syntax == Syntax::proto2,
                  "A proto3 message cannot use a closed enum");
    static_assert(starts_at_zero || (is_closed_enum<Enum>() && Field::shape != Shape::map),
                  "The first value of an open enum, or of a map's enum, must be 0");
    if constexpr (Field::shape == Shape::optional || Field::shape == Shape::oneof) {
      static_assert(
          starts_at_zero || Field::Slot::declares_default,
          "This enum's first value is not 0, so give the default: Optional<Enum, Enum::FIRST>");
    }
  }
}

template <class Field>
constexpr void check_value_type() {
  using Value = typename Field::Value;
  constexpr FieldType natural = natural_type<Value>();
  static_assert(natural != FieldType::none,
                "A field holds bool, float, double, std::[u]int32_t, std::[u]int64_t, Str, an enum "
                "or a message");
  static_assert(natural != FieldType::message || is_described<Value>,
                "This field's type has no describe(): text is held in Str, a list in Repeated, and "
                "a message needs its field list");
  static_assert(Field::template count_of<OptionKind::type> <= 1 &&
                    stored_as(Field::Encoding::type) == natural,
                "This as:: type does not fit the member's C++ type");
  if constexpr (natural == FieldType::enumeration) check_enum_field<Field>();

  [[maybe_unused]] constexpr bool holds_message = natural == FieldType::message;
  if constexpr (Field::shape == Shape::oneof) {
    static_assert(Field::Slot::boxed == holds_message,
                  "A Case holds a message, and only a message, in a Box");
  } else if constexpr (Field::is_singular) {
    static_assert((Field::shape == Shape::box) == holds_message,
                  "A singular message, and only a message, is held in a Box");
  }
}

template <class Field>
constexpr void check_key_type() {
  constexpr int options = Field::template count_of<OptionKind::key_type>;
  if constexpr (Field::shape == Shape::map) {
    using Key = typename Field::Key;
    constexpr FieldType natural = natural_type<Key>();
    static_assert(natural == FieldType::string ||
                      (stl::is_integral_v<Key> && natural != FieldType::none),
                  "A map's key is bool, std::[u]int32_t, std::[u]int64_t or Str");
    static_assert(options <= 1 && stored_as(Field::KeyEncoding::type) == natural,
                  "This as::key_ type does not fit the map's C++ key type");
  } else {
    static_assert(options == 0, "Only a map takes an as::key_ type");
  }
}

template <class Field>
constexpr void check_label() {
  constexpr bool proto2 = Field::syntax == Syntax::proto2;
  constexpr int packings =
      Field::template count_of<OptionKind::packed> + Field::template count_of<OptionKind::unpacked>;
  static_assert(!proto2 || Field::shape != Shape::implicit_presence,
                "A proto2 scalar or string is held in an Optional");
  static_assert(!Field::required ||
                    (proto2 && (Field::shape == Shape::optional || Field::shape == Shape::box)),
                "Only a proto2 Optional or Box can be required");
  static_assert(packings <= (Field::packable ? 1 : 0),
                "Only a Repeated of numbers, bools or enums is packed or unpacked, and not both");
  if constexpr (Field::shape == Shape::optional || Field::shape == Shape::oneof) {
    static_assert(proto2 || !Field::Slot::declares_default, "A proto3 field cannot have a default");
  }
}

constexpr bool is_legal_number(std::uint32_t number) {
  return number >= 1 && number <= max_field_number && (number < 19000 || number > 19999);
}

template <class Field>
constexpr bool check_field() {
  static_assert(is_legal_number(Field::number),
                "A field number is from 1 to 536,870,911, and not from 19,000 to 19,999");
  check_value_type<Field>();
  check_key_type<Field>();
  check_label<Field>();
  return true;
}

// offsetof takes a member's name, and a field list has only pointers to members. So offset_in lays
// a struct over an array of bytes, and compares the member's address with that of each byte.
template <class Struct>
union Overlay {
  constexpr Overlay() : object{} {}
  Struct object;
  unsigned char bytes[sizeof(Struct)];
};

template <class Struct, class Member, class Owner>
constexpr std::uint32_t offset_in(Member Owner::*member) {
  const Overlay<Struct>& overlay = default_instance<Overlay<Struct>>;
  const void* const address = &(overlay.object.*member);
  // The second pass is for a member that is packed.
  for (std::size_t step = alignof(Member);; step = 1) {
    for (std::size_t offset = 0; offset < sizeof(Struct); offset += step) {
      if (address == &overlay.bytes[offset]) return static_cast<std::uint32_t>(offset);
    }
  }
}

}  // namespace profwire::detail
