// Building a message on the caller's own storage, with no arena.
#pragma once

#include <profwire/values/box.hpp>
#include <profwire/values/repeated.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire {
namespace detail {

template <class T, class = void>
inline constexpr bool is_contiguous = false;
template <class T>
inline constexpr bool is_contiguous<T, stl::void_t<ElementOf<T>>> = true;

template <class T, bool = is_contiguous<T>>
inline constexpr bool may_be_temporary = stl::is_pointer_v<T>;
template <class T>
inline constexpr bool may_be_temporary<T, true> = is_view<T>;

template <class T>
constexpr void require_writable() {
  static_assert(!stl::is_const_v<T>,
                "Repeated and Box give write access, so they cannot borrow const storage");
}

}  // namespace detail

// A Str over `count` chars or bytes, or a Repeated<T> over `count` elements.
template <class T>
constexpr auto borrow(T* data, std::size_t count) {
  using Element = detail::stl::remove_const_t<T>;
  if constexpr (detail::stl::is_same_v<Element, char>) {
    return detail::Access::make<Str>(static_cast<const char*>(data), count);
  } else if constexpr (detail::is_byte<Element>) {
    return detail::make_str(data, count);
  } else {
    detail::require_writable<T>();
    // A longer list is cut to a length that encode() refuses as too large.
    const auto size = static_cast<std::uint32_t>(count < UINT32_MAX ? count : UINT32_MAX);
    return detail::Access::make<Repeated<Element>>(const_cast<Element*>(data), size);
  }
}

// A Str over any kind of string, a Repeated over an array or a contiguous container, or a Box over
// a message. Nothing is copied: `storage` must outlive the result and stay where it is.
template <class Storage>
constexpr auto borrow(Storage&& storage) {
  using T = detail::stl::remove_reference_t<Storage>;
  static_assert(detail::stl::is_lvalue_reference_v<Storage> || detail::may_be_temporary<T>,
                "A temporary cannot be borrowed: keep it in a variable, or use arena.copy(x)");
  if constexpr (detail::stl::is_convertible_v<const T&, detail::stl::string_view>) {
    const detail::stl::string_view text = detail::view_of(storage);
    return borrow(text.data(), text.size());
  } else if constexpr (detail::stl::is_array_v<T>) {
    return borrow(&storage[0], detail::stl::extent_v<T>);
  } else if constexpr (detail::is_contiguous<T>) {
    return borrow(storage.data(), storage.size());
  } else {
    static_assert(detail::stl::is_class_v<T>,
                  "borrow takes a string, an array, a container or a message");
    detail::require_writable<T>();
    using Message = detail::stl::remove_const_t<T>;
    return detail::Access::make<Box<Message>>(const_cast<Message*>(&storage));
  }
}

}  // namespace profwire
