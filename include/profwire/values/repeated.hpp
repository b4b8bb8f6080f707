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
  T& operator[](std::size_t index) {
    PROFWIRE_ASSERT(index < size());
    return data()[index];
  }
  const T& operator[](std::size_t index) const {
    PROFWIRE_ASSERT(index < size());
    return data()[index];
  }
  T& front() { return (*this)[0]; }
  const T& front() const { return (*this)[0]; }
  T& back() { return (*this)[size() - 1]; }
  const T& back() const { return (*this)[size() - 1]; }

  // Appends an empty element and returns it; null when the arena is full.
  [[nodiscard]] T* add(Arena& arena) {
    return reserve_more(arena, 1) ? detail::construct_empty<T>(data() + raw_.size++) : nullptr;
  }

  // The same, with a value. A string of any kind is copied into the arena. A message is moved in.
  // A GrowingArena, also through an Arena&, first copies whatever it points to outside that arena
  // and its Document's input, borrowed storage included, but searches no submessage twice.
  // With any other arena the message points where it did. `value` may come from this list.
  [[nodiscard]] T* add(Arena& arena, detail::Argument<T> value) {
    T* const element = detail::move_into(arena, value) ? add(arena) : nullptr;
    if (element != nullptr) *element = T(detail::stl::move(value));
    return element;
  }

  // Adds each of a range's numbers or strings; false when the arena is full. Pre: it is not this
  // list.
  template <class Range>
  [[nodiscard]] bool add_all(Arena& arena, const Range& values) {
    PROFWIRE_ASSERT(static_cast<const void*>(&values) != this);
    for (const auto& value : values) {
      if (add(arena, value) == nullptr) return false;
    }
    return true;
  }

  // As add(), but before `position`. Pre: it is from begin() to end().
  [[nodiscard]] T* insert(Arena& arena, const T* position, detail::Argument<T> value) {
    PROFWIRE_ASSERT(begin() <= position && position <= end());
    const auto index = static_cast<std::size_t>(position - begin());
    if (!detail::move_into(arena, value) || add(arena) == nullptr) return nullptr;
    T* const element = begin() + index;
    for (T* to = end() - 1; to != element; --to) *to = detail::stl::move(*(to - 1));
    *element = T(detail::stl::move(value));
    return element;
  }
  template <class AnArena>
  void insert(AnArena&, int index, detail::Argument<T>) = delete;  // write begin() + index

  // Drops elements from the end, or appends empty ones. False, with the list as it was, when the
  // arena is full.
  [[nodiscard]] bool resize(Arena& arena, std::size_t count) {
    if (count > size() && !reserve_more(arena, count - size())) return false;
    const auto new_size = static_cast<std::uint32_t>(count);
    for (std::uint32_t i = raw_.size; i < new_size; ++i) detail::construct_empty<T>(data() + i);
    detail::mark_end_for_asan(raw_, raw_.size, new_size, sizeof(T));
    raw_.size = new_size;
    return true;
  }

  // The same, but what it appends is a number or a string. The string is copied once.
  template <class Copied = T>
  [[nodiscard]] bool resize(Arena& arena, std::size_t count, detail::Argument<T> value) {
    static_assert(detail::stl::is_convertible_v<const Copied&, T>,
                  "A message cannot be copied: write resize(arena, count), and clone() into each");
    const std::size_t old_size = size();
    if ((count > old_size && !detail::move_into(arena, value)) || !resize(arena, count))
      return false;
    for (std::size_t i = old_size; i < size(); ++i) data()[i] = T(value);
    return true;
  }

  // All of those with a GrowingArena, which is never full.
  template <class Growing, detail::IfGrowing<Growing> = 0>
  T& add(Growing& arena) {
    return detail::or_abort(add(detail::as_plain_arena(arena)));
  }
  template <class Growing, detail::IfGrowing<Growing> = 0>
  T& add(Growing& arena, detail::Argument<T> value) {
    return detail::or_abort(add(detail::as_plain_arena(arena), detail::stl::move(value)));
  }
  template <class Growing, class Range, detail::IfGrowing<Growing> = 0>
  void add_all(Growing& arena, const Range& values) {
    detail::or_abort(add_all(detail::as_plain_arena(arena), values) ? this : nullptr);
  }
  template <class Growing, detail::IfGrowing<Growing> = 0>
  T& insert(Growing& arena, const T* position, detail::Argument<T> value) {
    return detail::or_abort(
        insert(detail::as_plain_arena(arena), position, detail::stl::move(value)));
  }
  template <class Growing, detail::IfGrowing<Growing> = 0>
  void resize(Growing& arena, std::size_t count) {
    detail::or_abort(resize(detail::as_plain_arena(arena), count) ? this : nullptr);
  }
  template <class Growing, detail::IfGrowing<Growing> = 0>
  void resize(Growing& arena, std::size_t count, detail::Argument<T> value) {
    const bool resized = resize(detail::as_plain_arena(arena), count, detail::stl::move(value));
    detail::or_abort(resized ? this : nullptr);
  }

  // Makes room for `count` elements in all; false when the arena is full.
  bool reserve(Arena& arena, std::size_t count) {
    if (count <= size()) return true;
    if (!reserve_more(arena, count - size())) return false;
    detail::mark_end_for_asan(raw_, count, size(), sizeof(T));
    return true;
  }

  // Returns the position after the erased elements. Pre: they are elements of this list.
  T* erase(const T* first, const T* last) {
    PROFWIRE_ASSERT(begin() <= first && first <= last && last <= end());
    T* const gap = begin() + (first - begin());
    const auto count = static_cast<std::uint32_t>(last - first);
    if (count == 0) return gap;
    for (T* from = gap + count; from != end(); ++from) *(from - count) = detail::stl::move(*from);
    detail::shorten(raw_, raw_.size - count, sizeof(T));
    return gap;
  }
  T* erase(const T* position) { return erase(position, position + 1); }

  // Pre: !empty().
  void pop_back() {
    PROFWIRE_ASSERT(!empty());
    detail::shorten(raw_, raw_.size - 1, sizeof(T));
  }
  // Keeps its room in the arena for later additions. After a rewind, write `list = {}` instead.
  constexpr void clear() { detail::shorten(raw_, 0, sizeof(T)); }

 private:
  friend struct detail::Access;
  constexpr Repeated(T* borrowed, std::uint32_t count) : raw_{borrowed, count, 0} {}

  bool reserve_more(Arena& arena, std::size_t more) {
    return detail::reserve_more(raw_, more, sizeof(T), arena);
  }

  detail::RawList raw_;
};

}  // namespace profwire
