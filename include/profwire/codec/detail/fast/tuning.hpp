// What the fast engine does for speed alone: which messages it inlines, and what it prefetches.
#pragma once

#include <profwire/fields/detail/schema.hpp>

namespace profwire::detail::fast {

// A submessage of up to this weight is so small that a call would cost more than its fields do, so
// it is compiled into its parent.
inline constexpr int heaviest_inlined = 9;

template <int Levels, class... Fields>
constexpr int weight_of(FieldList<Fields...> fields);

// Roughly the code for a field, with a scalar as 1. Looking only so many levels down rules out
// recursive messages.
template <int Levels, class Field>
constexpr int weight_of_field() {
  constexpr int own = (Field::Encoding::is_scalar ? 1 : 2) + (Field::is_singular ? 0 : 2);
  if constexpr (Field::shape == Shape::map || (Field::Encoding::is_message && Levels == 0)) {
    return heaviest_inlined + 1;
  } else if constexpr (Field::Encoding::is_message) {
    return own + weight_of<Levels - 1>(FieldsOf<typename Field::Value>{});
  } else {
    return own;
  }
}

template <int Levels, class... Fields>
constexpr int weight_of(FieldList<Fields...> /*fields*/) {
  return (0 + ... + weight_of_field<Levels, Fields>());
}

template <class Value>
constexpr bool is_inlined() {
  if constexpr (natural_type<Value>() == FieldType::message) {
    return weight_of<1>(FieldsOf<Value>{}) <= heaviest_inlined;
  } else {
    return false;
  }
}

// Whether it is a list of strings or of small messages. A loop takes registers from the parent's
// other fields, so the parent must be small too.
template <class Field>
constexpr bool is_inlined_list() {
  return (is_inlined<typename Field::Value>() || Field::Encoding::is_string_or_bytes) &&
         is_inlined<typename Field::Message>();
}

template <class... Fields>
constexpr bool are_leaves(FieldList<Fields...> /*fields*/) {
  return (... && (!Fields::Encoding::is_message && Fields::shape != Shape::map));
}

// Whether the message has no level below it.
template <class Message>
constexpr bool is_leaf() {
  return are_leaves(FieldsOf<Message>{});
}

// A large message outgrows the nearer caches, and the engine goes through its input, its arena and
// its output in nearly straight lines, but in too many short steps for the processor to follow.
inline constexpr int prefetch_distance = 8192;

// Asks for the memory `offset` bytes from `base`. Nothing is read, so that memory need not exist.
PROFWIRE_DETAIL_INLINE void prefetch([[maybe_unused]] const void* base,
                                     [[maybe_unused]] int offset) {
#if PROFWIRE_DETAIL_BUILTINS
  const std::uintptr_t address = address_of(base) + static_cast<std::uintptr_t>(offset);
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
#endif
}

// The same for as many cache lines as a T fills, up to four.
template <class T>
PROFWIRE_DETAIL_INLINE void prefetch_lines(const T* base, int offset) {
  prefetch(base, offset);
  if constexpr (sizeof(T) > 64) prefetch(base, offset + 64);
  if constexpr (sizeof(T) > 128) prefetch(base, offset + 128);
  if constexpr (sizeof(T) > 192) prefetch(base, offset + 192);
}

}  // namespace profwire::detail::fast
