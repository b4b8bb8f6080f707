// A repeated field.
#pragma once

#include <profwire/values/detail/adding.hpp>

namespace profwire {

// A contiguous list in an arena, or in storage that it borrows. As with std::vector, adding may
// move the elements, and references to them then go stale. Borrowed ones always move.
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

  // Appends an empty element and returns it; null when the arena is full.
  [[nodiscard]] T* add(Arena& arena) {
    return reserve_more(arena, 1) ? detail::construct_empty<T>(data() + raw_.size++) : nullptr;
  }

  // The same, with a value. A string of any kind is copied into the arena. A message is moved in,
  // and still points into the arena it came from.
  [[nodiscard]] T* add(Arena& arena, detail::Argument<T> value) {
    T* const element = detail::keep(value, arena) ? add(arena) : nullptr;
    if (element != nullptr) *element = T(detail::stl::move(value));
    return element;
  }

  // Adds each of a range's numbers or strings; false when the arena is full. Pre: it is not this
  // list.
  template <class Range>
  [[nodiscard]] bool add_all(Arena& arena, const Range& values) {
    for (const auto& value : values) {
      if (add(arena, value) == nullptr) return false;
    }
    return true;
  }

  // Those three with a GrowingArena, which is never full.
  template <class Growing, detail::IfGrowing<Growing> = 0>
  T& add(Growing& arena) {
    return detail::or_abort(add(detail::fallible(arena)));
  }
  template <class Growing, detail::IfGrowing<Growing> = 0>
  T& add(Growing& arena, detail::Argument<T> value) {
    return detail::or_abort(add(detail::fallible(arena), detail::stl::move(value)));
  }
  template <class Growing, class Range, detail::IfGrowing<Growing> = 0>
  void add_all(Growing& arena, const Range& values) {
    for (const auto& value : values) add(arena, value);
  }

  // Makes room for `count` elements in all; false when the arena is full.
  bool reserve(Arena& arena, std::size_t count) {
    return count <= size() || reserve_more(arena, count - size());
  }

  // Returns the position after the erased elements.
  T* erase(const T* first, const T* last) {
    T* const gap = begin() + (first - begin());
    const auto count = static_cast<std::uint32_t>(last - first);
    if (count == 0) return gap;
    for (T* from = gap + count; from != end(); ++from) *(from - count) = detail::stl::move(*from);
    raw_.size -= count;
    return gap;
  }
  T* erase(const T* position) { return erase(position, position + 1); }

  // Pre: !empty().
  void pop_back() { --raw_.size; }
  // Keeps its room in the arena for later additions.
  constexpr void clear() { raw_.size = 0; }

 private:
  friend struct detail::Access;
  constexpr Repeated(T* borrowed, std::uint32_t count) : raw_{borrowed, count, 0} {}

  bool reserve_more(Arena& arena, std::size_t more) {
    return detail::reserve_more(raw_, more, sizeof(T), arena);
  }

  detail::RawList raw_;
};

}  // namespace profwire
