// A repeated field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <profwire/values/detail/allocation.hpp>

namespace profwire {

// A contiguous list in an arena, or in storage that it borrows. As with std::vector, adding may
// move the elements, and references to them then go stale.
template <class T>
class Repeated {
 public:
  using value_type = T;
  using iterator = T*;
  using const_iterator = const T*;

  constexpr Repeated() = default;
  constexpr Repeated(Repeated&& other) noexcept : raw_(detail::take(other.raw_)) {}
  constexpr Repeated& operator=(Repeated&& other) noexcept {
    raw_ = detail::take(other.raw_);
    return *this;
  }
  Repeated(const Repeated&) = delete;             // copies would share room: move, or use clone()
  Repeated& operator=(const Repeated&) = delete;  // copies would share room: move, or use clone()

  constexpr std::size_t size() const { return raw_.size; }
  constexpr bool empty() const { return raw_.size == 0; }

  T* data() { return static_cast<T*>(raw_.data); }
  const T* data() const { return static_cast<const T*>(raw_.data); }
  T* begin() { return data(); }
  const T* begin() const { return data(); }
  T* end() { return data() + size(); }
  const T* end() const { return data() + size(); }

  // Pre: the element exists.
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }
  T& front() { return *begin(); }
  const T& front() const { return *begin(); }
  T& back() { return *(end() - 1); }
  const T& back() const { return *(end() - 1); }

  // Appends an empty element and returns it: a reference with a GrowingArena, otherwise a pointer
  // that is null when the arena is full.
  template <class AnArena>
  detail::Added<AnArena, T> add(AnArena& arena) {
    const bool room = detail::reserve_more(raw_, 1, sizeof(T), arena);
    return detail::added<AnArena>(room ? detail::make_empty<T>(data() + raw_.size++) : nullptr);
  }

  // The same, with a value. A message is moved in, and still points into the arena it came from.
  template <class AnArena>
  detail::Added<AnArena, T> add(AnArena& arena, T value) {
    T* const element = add<Arena>(arena);
    if (element != nullptr) *element = std::move(value);
    return detail::added<AnArena>(element);
  }

  // The same for a string that is no Str, such as a std::string: it is copied into the arena.
  template <class AnArena, class Text, std::enable_if_t<detail::copies_text<T, Text>, int> = 0>
  detail::Added<AnArena, T> add(AnArena& arena, Text&& text) {
    const Result<Str> copy = arena.Arena::copy(text);
    return detail::added<AnArena>(copy.ok() ? add<Arena>(arena, *copy) : nullptr);
  }

  // Adds each of a range's numbers or strings; false when the arena is full. Pre: it is not this
  // list.
  template <class AnArena, class Range>
  bool add_all(AnArena& arena, const Range& values) {
    for (const auto& value : values) {
      if constexpr (std::is_pointer_v<detail::Added<AnArena, T>>) {
        if (add(arena, value) == nullptr) return false;
      } else {
        add(arena, value);
      }
    }
    return true;
  }

  // Makes room for `count` elements in all; false when the arena is full.
  bool reserve(Arena& arena, std::size_t count) {
    return count <= size() || detail::reserve_more(raw_, count - size(), sizeof(T), arena);
  }

  // Returns the position after the erased elements.
  T* erase(const T* first, const T* last) {
    T* const gap = begin() + (first - begin());
    const auto count = static_cast<std::uint32_t>(last - first);
    if (count == 0) return gap;
    for (T* from = gap + count; from != end(); ++from) *(from - count) = std::move(*from);
    raw_.size -= count;
    return gap;
  }
  T* erase(const T* position) { return erase(position, position + 1); }

  // Pre: !empty().
  void pop_back() { --raw_.size; }
  // Keeps the room for later additions.
  constexpr void clear() { raw_.size = 0; }

 private:
  friend struct detail::Access;
  constexpr Repeated(T* borrowed, std::uint32_t count) : raw_{borrowed, count, count} {}

  detail::RawList raw_;
};

}  // namespace profwire
