// What ASan is told about an arena's memory. In any other build, none of this does anything.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

// ASan sees an overrun only if it hits poisoned memory, so under ASan an arena's pieces must not
// touch. The arena counts its bytes as in any other build, but holds this many times the memory,
// and multiplies each piece's offset by it. An 8-byte piece at offset 16 thus lies at 48, and the
// next at 72. The gap behind a piece is twice its size: enough for any one element past the end,
// and never less than the 16 bytes that ASan leaves behind a heap block.
inline constexpr std::size_t arena_spread = PROFWIRE_DETAIL_ASAN && __STDC_HOSTED__ ? 3 : 1;

#if PROFWIRE_DETAIL_ASAN

inline void poison(const void* at, std::size_t size) { ASAN_POISON_MEMORY_REGION(at, size); }
inline void unpoison(const void* at, std::size_t size) { ASAN_UNPOISON_MEMORY_REGION(at, size); }

// Whether a list's memory is still its own, and has not been rewound or freed. This reads ASan's
// shadow byte for the first eight bytes. A value under 8 says how many of them may be used, and any
// other says why none may.
__attribute__((no_sanitize_address)) inline bool is_live_room(const void* room) {
  constexpr unsigned char spare_room_of_a_container = 0xFC;
  std::size_t scale = 0;
  std::size_t offset = 0;
  __asan_get_shadow_mapping(&scale, &offset);
  const std::uintptr_t address = (address_of(room) >> scale) + offset;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const unsigned char state = *reinterpret_cast<const unsigned char*>(address);
  return state < 8 || state == spare_room_of_a_container;
}

// Tells ASan that the first `to` bytes of `room` are in use, where the first `from` were. The
// memory of a list that has been rewound or freed stays poisoned.
inline void move_end_of_room(const void* room, std::size_t from, std::size_t to) {
  if (from == to || !is_live_room(room)) return;
  const auto* const start = static_cast<const unsigned char*>(room);
  if (to > from) return unpoison(start + from, to - from);
  unpoison(start + to, from - to);  // ASan insists that what is given up was in use
  __sanitizer_annotate_contiguous_container(start,
                                            start + (from + 7) / 8 * 8,
                                            start + from,
                                            start + to);
}

#else

PROFWIRE_DETAIL_INLINE void poison(const void* /*at*/, std::size_t /*size*/) {}
PROFWIRE_DETAIL_INLINE void unpoison(const void* /*at*/, std::size_t /*size*/) {}

#endif

}  // namespace profwire::detail
