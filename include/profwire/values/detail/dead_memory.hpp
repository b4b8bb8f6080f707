// The debug check for a list or map whose Document is gone, as in `for (auto& s : load()->stats)`.
// What owns messages marks their memory as it dies, and a list that finds the mark on itself stops
// the program. No struct changes, so files that are built with and without the check can be mixed.
#pragma once

#include <profwire/values/detail/allocation.hpp>

// ASan has a check of its own, and firmware may have nowhere to print.
#if defined(__GNUC__) && !defined(__OPTIMIZE__) && !defined(NDEBUG) && !PROFWIRE_DETAIL_ASAN && \
    __STDC_HOSTED__ && PROFWIRE_DETAIL_HAS_STL &&                                               \
    (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define PROFWIRE_DETAIL_MARKS_DEAD_MEMORY 1
#include <cassert>
#else
#define PROFWIRE_DETAIL_MARKS_DEAD_MEMORY 0
#endif

namespace profwire::detail {

#if PROFWIRE_DETAIL_MARKS_DEAD_MEMORY

inline void mark_dead(void* memory, std::size_t size) { __builtin_memset(memory, 0xDD, size); }

// No list that is alive is one byte over and over, unless that is zero. Any byte counts, as a
// debugging malloc puts its own mark over ours.
inline void require_no_dead_mark(const RawList& list) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(&list);
  if (__builtin_memcmp(bytes, bytes + 1, sizeof list - 1) != 0) return;
  assert(false && "the Document is gone: write `auto doc = load(); for (auto& s : doc->stats)`");
}

constexpr const RawList& alive(const RawList& list) {
  constexpr std::uint32_t lowest_mark = 0x01010101;
  if (list.capacity >= lowest_mark) require_no_dead_mark(list);
  return list;
}

#else

PROFWIRE_DETAIL_INLINE void mark_dead(void* /*memory*/, std::size_t /*size*/) {}
PROFWIRE_DETAIL_INLINE constexpr const RawList& alive(const RawList& list) { return list; }

#endif

}  // namespace profwire::detail
