// Views of raw bytes: what the codec reads from and writes to.
#pragma once

#include <profwire/wire/detail/assert.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire {
namespace detail {

template <class T>
inline constexpr bool is_byte =
    stl::is_same_v<T, char> || stl::is_same_v<T, unsigned char> || stl::is_same_v<T, std::byte>;

template <class Container>
using ElementOf = stl::remove_pointer_t<decltype(stl::declval<Container&>().data())>;

// Tells a view, such as std::string_view, from a container that owns its elements. An owner has a
// destructor, like std::vector, or gives const elements when it is const, like std::array.
template <class Container>
inline constexpr bool is_view = stl::is_trivially_destructible_v<Container>&&
    stl::is_same_v<ElementOf<stl::remove_const_t<Container>>, ElementOf<const Container>>;

}  // namespace detail

// Bytes to read. It owns nothing.
class Bytes {
 public:
  constexpr Bytes() = default;

  template <class Byte, detail::stl::enable_if_t<detail::is_byte<Byte>, int> = 0>
  Bytes(const Byte* data, std::size_t size)
      : data_(reinterpret_cast<const std::uint8_t*>(data)), size_(size) {}

  // Not for char arrays: whether the final NUL belongs to the data is for the caller to say.
  template <class Byte, std::size_t Size,
            detail::stl::enable_if_t<detail::is_byte<Byte> && !detail::stl::is_same_v<Byte, char>,
                                     int> = 0>
  Bytes(const Byte (&array)[Size]) : Bytes(array, Size) {}

  // From std::string, std::vector, std::string_view and the like.
  template <class Container,
            detail::stl::enable_if_t<
                detail::is_byte<detail::stl::remove_const_t<detail::ElementOf<Container>>> &&
                    !detail::stl::is_same_v<detail::stl::decay_t<Container>, Bytes>,
                int> = 0>
  Bytes(Container&& container) : Bytes(container.data(), container.size()) {
    static_assert(detail::stl::is_lvalue_reference_v<Container> ||
                      detail::is_view<detail::stl::remove_reference_t<Container>>,
                  "Bytes would point into a temporary, and so would the strings decoded from it. "
                  "Keep the container in a variable, or use a Document");
  }

  constexpr const std::uint8_t* data() const { return data_; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const std::uint8_t* begin() const { return data_; }
  constexpr const std::uint8_t* end() const { return data_ + size_; }
  // Pre: index < size().
  constexpr std::uint8_t operator[](std::size_t index) const {
    PROFWIRE_ASSERT(index < size());
    return data_[index];
  }

 private:
  const std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

// Room to write in. It owns nothing.
class MutableBytes {
 public:
  constexpr MutableBytes() = default;

  template <class Byte, detail::stl::enable_if_t<detail::is_byte<Byte>, int> = 0>
  MutableBytes(Byte* data, std::size_t size)
      : data_(reinterpret_cast<std::uint8_t*>(data)), size_(size) {}

  template <class Byte, std::size_t Size, detail::stl::enable_if_t<detail::is_byte<Byte>, int> = 0>
  MutableBytes(Byte (&array)[Size]) : MutableBytes(array, Size) {}

  // The container's present size is the room: it is not resized.
  template <class Container,
            detail::stl::enable_if_t<detail::is_byte<detail::ElementOf<Container>>, int> = 0>
  MutableBytes(Container& container) : MutableBytes(container.data(), container.size()) {}

  constexpr std::uint8_t* data() const { return data_; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr std::uint8_t* begin() const { return data_; }
  constexpr std::uint8_t* end() const { return data_ + size_; }

 private:
  std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

namespace detail {

// A sink must return exactly bool. One that returned a count or an errno value would convert to
// bool silently, with the wrong meaning.
template <class Sink>
constexpr void require_sink() {
  static_assert(stl::is_same_v<stl::invoke_result_t<Sink&, Bytes>, bool>,
                "A sink takes profwire::Bytes and returns a bool: whether it wrote them all");
}

}  // namespace detail
}  // namespace profwire
PROFWIRE_DETAIL_END_UNTRACED
