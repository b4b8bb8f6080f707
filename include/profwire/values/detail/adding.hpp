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

// These two are defined beside GrowingArena.
template <class T>
T& or_abort(T* value);
template <class T>
T&& move_into(GrowingArena& arena, T& value);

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

// Copies a string into the arena, and leaves any other value alone. False when the arena is full.
inline bool copy_if_string(AnyText& given, Arena& arena) {
  const Result<Str> copy = arena.copy(given.text);
  given.text = *copy;
  return copy.ok();
}
template <class T>
bool copy_if_string(T& /*given*/, Arena& /*arena*/) {
  return true;
}

}  // namespace profwire::detail
