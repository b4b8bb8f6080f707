// What the containers' add, ensure and set have in common.
#pragma once

#include <profwire/values/detail/allocation.hpp>

namespace profwire::detail {

// Each of those functions has two overloads. With an Arena it returns a pointer, which is null when
// the arena is full. With a GrowingArena it returns a reference. The second is a template with this
// condition, because GrowingArena is only declared here.
template <class AnArena>
using IfGrowing = stl::enable_if_t<stl::is_same_v<AnArena, GrowingArena>, int>;

// Selects the overload for a plain Arena.
inline Arena& as_plain_arena(Arena& arena) { return arena; }

// This is defined beside GrowingArena.
template <class T>
T& or_abort(T* value);

// This is defined beside table_of().
template <class T>
struct TableIfMessage;

// Any kind of string, for the length of a call.
struct AnyText {
  AnyText() = default;
  template <class Text,
            stl::enable_if_t<stl::is_convertible_v<const Text&, stl::string_view>, int> = 0>
  AnyText(const Text& given) {
    const stl::string_view view = detail::view_of(given);
    text = make_str(view.data(), view.size());
  }
  operator Str() const { return text; }

  Str text;
};

// How a key or a value is passed to a container of T.
template <class T>
using Argument = stl::conditional_t<stl::is_same_v<T, Str>, AnyText, T>;

// Readies a value for a container in `arena`; false when the arena is full. A string is copied. So
// is what a message points to outside the arena's document, if the arena is a GrowingArena.
template <class T>
bool move_into([[maybe_unused]] Arena& arena, [[maybe_unused]] T& value) {
  if constexpr (stl::is_same_v<T, AnyText>) {
    const Result<Str> copy = arena.copy(value.text);
    value.text = *copy;
    return copy.ok();
  } else if constexpr (stl::is_class_v<T>) {
    const TableCell* const table = TableIfMessage<T>::cells();
    return table == nullptr || arena.blocks_ == nullptr ||
           arena.blocks_->copy_foreign_parts(arena, table, &value);
  } else {
    return true;
  }
}

}  // namespace profwire::detail
