// Prefetching. A large message outgrows the nearer caches, and the fast engine goes through its
// input, its arena and its output in nearly straight lines, but in too many short steps for the
// processor to follow.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail::fast {

inline constexpr int prefetch_distance = 8192;

// Asks for the memory `offset` bytes from `base`. Nothing is read, so that memory need not exist.
PROFWIRE_DETAIL_INLINE void prefetch([[maybe_unused]] const void* base,
                                     [[maybe_unused]] int offset) {
#if PROFWIRE_DETAIL_BUILTINS
  const std::uintptr_t address = address_of(base) + static_cast<std::uintptr_t>(offset);
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
#endif
}

// The same for as many cache lines as a T fills, up to four.
template <class T>
PROFWIRE_DETAIL_INLINE void prefetch_lines(const T* base, int offset) {
  prefetch(base, offset);
  if constexpr (sizeof(T) > 64) prefetch(base, offset + 64);
  if constexpr (sizeof(T) > 128) prefetch(base, offset + 128);
  if constexpr (sizeof(T) > 192) prefetch(base, offset + 192);
}

}  // namespace profwire::detail::fast
