// UTF-8 validation, as proto3 strings need it.
#pragma once

#include <profwire/wire/bytes.hpp>
#include <profwire/wire/detail/engine_choice.hpp>
#include <profwire/wire/detail/words.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire {
namespace detail {

// The length of the character at `at`, or 0 if it is invalid or cut off. Pre: at < end.
inline std::size_t utf8_character_size(const std::uint8_t* at, const std::uint8_t* end) {
  const std::uint8_t lead = *at;
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t size = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (static_cast<std::size_t>(end - at) < size) return 0;
  // The second byte's range rules out overlong forms, surrogates and values over U+10FFFF.
  const unsigned low = lead == 0xE0 ? 0xA0 : (lead == 0xF0 ? 0x90 : 0x80);
  const unsigned high = lead == 0xED ? 0x9F : (lead == 0xF4 ? 0x8F : 0xBF);
  if (at[1] < low || at[1] > high) return 0;
  for (std::size_t i = 2; i < size; ++i) {
    if ((at[i] & 0xC0U) != 0x80) return 0;
  }
  return size;
}

template <bool SkipsAsciiWords>
PROFWIRE_DETAIL_NOINLINE bool is_utf8_by_character(const std::uint8_t* at, std::size_t size) {
  for (const std::uint8_t* const end = at + size; at != end;) {
    if constexpr (SkipsAsciiWords) {
      while (end - at > 8 && (load_little<std::uint64_t>(at) & high_bits) == 0) at += 8;
    }
    const std::size_t step = utf8_character_size(at, end);
    if (step == 0) return false;
    at += step;
  }
  return true;
}

namespace fast {
PROFWIRE_DETAIL_HOT bool is_utf8(const std::uint8_t* at, std::size_t size) {
  return PROFWIRE_DETAIL_LIKELY(is_ascii(at, size)) || is_utf8_by_character<true>(at, size);
}
}  // namespace fast

namespace table {
inline constexpr auto is_utf8 = is_utf8_by_character<false>;
}  // namespace table

}  // namespace detail

inline namespace PROFWIRE_DETAIL_ENGINE {
inline bool is_valid_utf8(Bytes text) { return detail::engine::is_utf8(text.data(), text.size()); }
}  // namespace PROFWIRE_DETAIL_ENGINE

}  // namespace profwire
PROFWIRE_DETAIL_END_UNTRACED
