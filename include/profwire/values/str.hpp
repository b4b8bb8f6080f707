// The value of a string or bytes field.
#pragma once

#include <profwire/values/detail/access.hpp>

namespace profwire {

class Str;

namespace detail {

// A string that is neither a Str nor a literal, so that it has to be copied or borrowed.
template <class Text, class Plain = stl::remove_reference_t<Text>>
inline constexpr bool is_foreign_text =
    stl::is_convertible_v<Text, stl::string_view> &&
    !stl::is_same_v<stl::remove_const_t<Plain>, Str> &&
    !(stl::is_array_v<Plain> && stl::is_const_v<Plain> && stl::is_lvalue_reference_v<Text>);

// How much of a char array lies before its first NUL.
template <std::size_t Size>
constexpr std::size_t text_size(const char (&array)[Size]) {
  std::size_t size = 0;
  while (size < Size && array[size] != '\0') ++size;
  return size;
}

// Not constexpr, so that a compiler which gets here while it evaluates a constant shows this name.
inline void text_must_fill_the_array_so_use_borrow_or_copy() {}

}  // namespace detail

// A view of text that is not NUL-terminated. It is made from a literal, borrow(x) or arena.copy(x),
// so that whose memory it points into is always written out. Assigning it never copies the text.
// It holds up to 4 GiB - 1: longer text is cut to that, which encode() refuses as too_large.
class Str {
  using View = detail::stl::string_view;

 public:
  constexpr Str() = default;

  // From C++20 on, an array that is no constant does not compile. C++17 cannot tell a literal from
  // an array that will go away, such as a struct's `char name[32]`: use arena.copy(x) or borrow(x).
  // Pre: the text fills the array, so its only NUL is the last char.
  template <std::size_t Size>
  PROFWIRE_DETAIL_CONSTEVAL Str(const char (&literal)[Size])
      : Str(literal, detail::text_size(literal)) {
    if (size() + 1 == Size) return;
    detail::text_must_fill_the_array_so_use_borrow_or_copy();
    PROFWIRE_ASSERT(false && "a literal fills its array: for any other, use borrow or arena.copy");
  }

  template <std::size_t Size>
  Str(char (&buffer)[Size]) = delete;  // a buffer may change or go: use borrow(x) or arena.copy(x)
  template <std::size_t Size>
  Str(const char (&&temporary)[Size]) = delete;  // it would dangle: use arena.copy(x)

  constexpr Str(const Str&) = default;
  constexpr Str& operator=(const Str&) & = default;
  void operator=(const Str&) && = delete;  // this would change a copy: write m.name = x, with no *
  template <class Text, detail::stl::enable_if_t<detail::is_foreign_text<Text>, int> = 0>
  void operator=(Text&& text) = delete;  // say whose memory it is: arena.copy(x) or borrow(x)

  constexpr const char* data() const { return raw_.data != nullptr ? raw_.data : ""; }
  constexpr std::size_t size() const { return raw_.size; }
  constexpr bool empty() const { return raw_.size == 0; }
  constexpr const char* begin() const { return data(); }
  constexpr const char* end() const { return data() + size(); }
  // Pre: index < size().
  constexpr char operator[](std::size_t index) const {
    PROFWIRE_ASSERT(index < size());
    return raw_.data[index];
  }

  constexpr View view() const { return {data(), size()}; }
  constexpr operator View() const { return view(); }

  // Found only when one side is a Str; the other may be any kind of string.
  friend constexpr bool operator==(View a, View b) {
    return a.size() == b.size() && a.compare(b) == 0;
  }
  friend constexpr bool operator!=(View a, View b) {
    return a.size() != b.size() || a.compare(b) != 0;
  }
  friend constexpr bool operator<(View a, View b) { return a.compare(b) < 0; }
  friend constexpr bool operator>(View a, View b) { return a.compare(b) > 0; }
  friend constexpr bool operator<=(View a, View b) { return a.compare(b) <= 0; }
  friend constexpr bool operator>=(View a, View b) { return a.compare(b) >= 0; }

 private:
  friend struct detail::Access;
  constexpr Str(const char* data, std::size_t size)
      : raw_{data, static_cast<std::uint32_t>(size < UINT32_MAX ? size : UINT32_MAX)} {}

  // With 64-bit pointers this takes 12 bytes, where padding would make it 16. Apple's linker
  // refuses a constant whose pointer is not aligned.
#ifdef __APPLE__
#pragma pack(push, 8)
#else
#pragma pack(push, 4)
#endif
  struct Raw {
    const char* data = nullptr;
    std::uint32_t size = 0;
  };
#pragma pack(pop)

  Raw raw_;
};

// A template over the stream, so that this header needs no <ostream>.
template <class Stream, class Text, class = typename Stream::char_type,
          detail::stl::enable_if_t<detail::stl::is_same_v<Text, Str>, int> = 0>
Stream& operator<<(Stream& stream, const Text& text) {
  stream << text.view();
  return stream;
}

namespace detail {

PROFWIRE_DETAIL_INLINE Str make_str(const void* data, std::size_t size) {
  return Access::make<Str>(static_cast<const char*>(data), size);
}

// Null for some empty strings.
PROFWIRE_DETAIL_INLINE const std::uint8_t* bytes_of(Str text) {
  return reinterpret_cast<const std::uint8_t*>(Access::raw(text).data);
}

// A char array ends at its first NUL or at its end, whichever comes first.
template <class Text>
constexpr stl::string_view view_of(const Text& text) {
  if constexpr (stl::is_array_v<Text>) {
    return {text, detail::text_size(text)};
  } else if constexpr (stl::is_pointer_v<Text>) {
    // Unoptimized, the library's own constructor would link the run time for exceptions.
    std::size_t size = 0;
    while (text != nullptr && text[size] != '\0') ++size;
    return {text, size};
  } else {
    return text;
  }
}

}  // namespace detail
}  // namespace profwire

#if PROFWIRE_DETAIL_HAS_STL
template <>
struct std::hash<profwire::Str> {
  std::size_t operator()(profwire::Str text) const noexcept {
    return std::hash<std::string_view>()(text.view());
  }
};
#endif
