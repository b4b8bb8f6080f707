// What the containers' add, ensure and set have in common.
#pragma once

#include <profwire/values/detail/allocation.hpp>

namespace profwire::detail {

// Each has two overloads. With an Arena it gives a pointer that must be checked, and with a
// GrowingArena a reference. That one is a template, as the type is incomplete here.
template <class AnArena>
using IfGrowing = stl::enable_if_t<stl::is_same_v<AnArena, GrowingArena>, int>;

inline Arena& fallible(Arena& arena) { return arena; }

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
inline bool keep(AnyText& given, Arena& arena) {
  const Result<Str> copy = arena.copy(given.text);
  given.text = *copy;
  return copy.ok();
}
template <class T>
bool keep(T& /*given*/, Arena& /*arena*/) {
  return true;
}

}  // namespace profwire::detail
