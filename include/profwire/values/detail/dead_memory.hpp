// A check in debug builds for the use of memory whose Document is gone, as in `for (auto& s :
// load()->stats)`. A Document or a GrowingArena fills its memory with a mark before freeing it. A
// list that finds the mark on itself stops the program, and so does an encoder that finds it on a
// string or a submessage. No struct changes, so files that are built with and without the check can
// be mixed.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

// ASan has a check of its own, and firmware may have nowhere to print.
#if defined(__GNUC__) && !defined(__OPTIMIZE__) && !defined(NDEBUG) && !PROFWIRE_DETAIL_ASAN && \
    __STDC_HOSTED__ && PROFWIRE_DETAIL_HAS_STL &&                                               \
    (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define PROFWIRE_DETAIL_MARKS_DEAD_MEMORY 1
#else
#define PROFWIRE_DETAIL_MARKS_DEAD_MEMORY 0
#endif

namespace profwire::detail {

#if PROFWIRE_DETAIL_MARKS_DEAD_MEMORY

// The mark is a hash of the address, so that no file's contents can pass for it. Its bytes all have
// their high bit set, which rules out plain text and any length at a glance.
PROFWIRE_DETAIL_INLINE std::uint64_t dead_word(std::uintptr_t word_index) {
  const std::uint64_t product = word_index * std::uint64_t{0x9E3779B97F4A7C15};
  return (product ^ (product >> 32U)) | 0x8080808080808080U;
}

inline unsigned char dead_byte(const unsigned char* at) {
  const auto address = address_of(at);
  const std::uint64_t word = dead_word(address / 8);
  return reinterpret_cast<const unsigned char*>(&word)[address % 8];
}

inline void mark_dead(void* memory, std::size_t size) {
  auto* at = static_cast<unsigned char*>(memory);
  for (unsigned char* const end = at + size; at != end;) {
    const auto address = address_of(at);
    if (address % 8 == 0 && end - at >= 8) {
      const std::uint64_t word = dead_word(address / 8);
      __builtin_memcpy(at, &word, 8);
      at += 8;
    } else {
      *at = dead_byte(at);
      ++at;
    }
  }
}

// Looks at up to eight bytes. Fewer than four could match by chance, and never count.
inline bool is_marked_dead(const void* memory, std::size_t size) {
  const auto* const bytes = static_cast<const unsigned char*>(memory);
  for (std::size_t i = 0; i < size && i < 8; ++i) {
    if (bytes[i] != dead_byte(bytes + i)) return false;
  }
  return size >= 4;
}

// Stops the program if the mark is on `memory`, which is a string's text or a part of a submessage.
inline void require_alive(const void* memory, std::size_t size) {
  // A Str in a dead list has the mark in place of its pointer and size, so must not be followed.
  constexpr std::uint32_t high_bits = 0x80808080;
  const bool is_the_mark = (address_of(memory) & size & high_bits) == high_bits;
  if (!is_the_mark && !is_marked_dead(memory, size)) return;
  PROFWIRE_ASSERT(false &&
                  "this points into a Document that is gone: copy with clone() or arena.copy()");
}

// Stops the program if the mark is on the list itself. A debugging malloc overwrites our mark with
// one byte repeated, so that counts too: no live list looks like that.
inline void require_list_alive(const void* list, std::size_t size) {
  const auto* const bytes = static_cast<const unsigned char*>(list);
  std::size_t alike = 1;
  while (alike != size && bytes[alike] == bytes[0]) ++alike;
  if (alike != size && !is_marked_dead(list, size)) return;
  PROFWIRE_ASSERT(false &&
                  "the Document is gone: write `auto doc = load(); for (auto& s : doc->stats)`");
}

// Returns `list` after checking it. Every mark reads as a huge capacity, so most lists need one
// comparison.
template <class List>
constexpr const List& alive(const List& list) {
  constexpr std::uint32_t lowest_mark = 0x01010101;
  if (list.capacity >= lowest_mark) require_list_alive(&list, sizeof list);
  return list;
}

#else

PROFWIRE_DETAIL_INLINE void mark_dead(void* /*memory*/, std::size_t /*size*/) {}
PROFWIRE_DETAIL_INLINE void require_alive(const void* /*memory*/, std::size_t /*size*/) {}
template <class List>
PROFWIRE_DETAIL_INLINE constexpr const List& alive(const List& list) {
  return list;
}

#endif

}  // namespace profwire::detail
