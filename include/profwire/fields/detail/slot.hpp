// One interface over the member types that can hold a field.
#pragma once

#include <profwire/fields/detail/types.hpp>

namespace profwire::detail {

// How a field is held in its struct. TableField compares these with <, so their order matters.
enum class Shape : std::uint8_t {
  in_map_entry,       // a map's key or value: always set, and held in place even if it is a message
  implicit_presence,  // a proto3 number or string: set unless it is zero or empty
  optional,
  box,
  oneof,
  repeated,
  map,
};

// A slot is the set of functions that read and write one kind of member. Each names the Member type
// and the type of one Value in it. Those of singular fields have has() and get(), and set() for a
// number or a string or ensure() for a message. This primary template is for a plain proto3 member,
// which counts as unset when it is zero or empty.
template <class T>
struct Slot {
  using Member = T;
  using Value = T;
  static constexpr Shape shape = Shape::implicit_presence;

  PROFWIRE_DETAIL_INLINE static bool has(const Member& member) {
    if constexpr (stl::is_same_v<T, Str>) {
      return !member.empty();
    } else {
      return !detail::same_value(member, T{});
    }
  }
  PROFWIRE_DETAIL_INLINE static Value get(const Member& member) { return member; }
  PROFWIRE_DETAIL_INLINE static void set(Member& member, Value value) { member = value; }
};

template <class T, auto Default>
struct Slot<Optional<T, Default>> {
  using Member = Optional<T, Default>;
  using Value = T;
  static constexpr Shape shape = Shape::optional;
  static constexpr bool declares_default = !stl::is_null_pointer_v<decltype(Default)>;
  static constexpr const T* fallback() { return &default_value<T, Default>; }

  PROFWIRE_DETAIL_INLINE static bool has(const Member& member) { return member.has_value(); }
  PROFWIRE_DETAIL_INLINE static Value get(const Member& member) { return *member; }
  PROFWIRE_DETAIL_INLINE static void set(Member& member, Value value) {
    if constexpr (stl::is_same_v<T, Str>) {
      member = value;
    } else {
      // Member by member: assigning a whole Optional copies its padding through the stack.
      Access::raw(member).value = value;
      Access::raw(member).is_set = true;
    }
  }
};

template <class Message>
struct Slot<Box<Message>> {
  using Member = Box<Message>;
  using Value = Message;
  static constexpr Shape shape = Shape::box;

  PROFWIRE_DETAIL_INLINE static bool has(const Member& member) { return member.has_value(); }
  // Pre: has(member).
  PROFWIRE_DETAIL_INLINE static const Value& get(const Member& member) { return *member.get(); }
  PROFWIRE_DETAIL_INLINE static Value* ensure(Member& member, Arena& arena) {
    // Box::ensure without the constructor: see make_empty.
    Message*& message = Access::raw(member);
    if (PROFWIRE_DETAIL_LIKELY(message == nullptr)) {
      void* const memory = arena.allocate(sizeof(Message));
      message = memory != nullptr ? make_empty<Message>(memory) : nullptr;
    }
    return message;
  }
};

template <class T>
struct Slot<Repeated<T>> {
  using Member = Repeated<T>;
  using Value = T;
  static constexpr Shape shape = Shape::repeated;
};

template <class TheKey, class T>
struct Slot<Map<TheKey, T>> {
  using Member = Map<TheKey, T>;
  using Key = TheKey;
  using Value = T;
  static constexpr Shape shape = Shape::map;
};

template <class TheOneof, std::uint32_t Number, class T, auto Default>
struct CaseSlot {
  using Member = TheOneof;
  using Value = stl::conditional_t<is_box<T>, typename Slot<T>::Value, T>;
  static constexpr Shape shape = Shape::oneof;
  static constexpr bool boxed = is_box<T>;
  static constexpr bool declares_default = !stl::is_null_pointer_v<decltype(Default)>;
  static constexpr const T* fallback() { return &default_value<T, Default>; }
  static constexpr Case<Number, T, Default> name{};

  PROFWIRE_DETAIL_INLINE static bool has(const Member& member) { return member.holds(name); }
  PROFWIRE_DETAIL_INLINE static decltype(auto) get(const Member& member) {
    return member.get(name);
  }
  PROFWIRE_DETAIL_INLINE static void set(Member& member, T value) { member.set(name, value); }
  PROFWIRE_DETAIL_INLINE static Value* ensure(Member& member, Arena& arena) {
    return member.ensure(arena, name);
  }
};

// Finds the slot of field `Number` in a member of type Member. Only a Oneof holds several fields.
// `opens_member` is true for exactly one field of each member, so that members can be counted.
template <class Member, std::uint32_t Number>
struct SlotFor {
  using Type = Slot<Member>;
  static constexpr std::size_t fields_in_member = 1;
  static constexpr bool opens_member = true;
};

template <const auto&... Cases, std::uint32_t Number>
struct SlotFor<Oneof<Cases...>, Number> {
  static_assert(((static_cast<Which>(Cases) == Which{Number} ? 1 : 0) + ...) == 1,
                "A Oneof must have exactly one Case with this field's number");

  struct AllCases : stl::decay_t<decltype(Cases)>... {};
  template <class T, auto Default>
  static CaseSlot<Oneof<Cases...>, Number, T, Default> pick(const Case<Number, T, Default>&);

  using Type = decltype(pick(AllCases{}));
  static constexpr std::size_t fields_in_member = sizeof...(Cases);
  static constexpr bool opens_member = ((Which{Number} <= static_cast<Which>(Cases)) && ...);
};

}  // namespace profwire::detail
