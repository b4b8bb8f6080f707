// What ASan is told about an arena's memory. In any other build, none of this does anything.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

// An arena lifts its poison in its destructor, and has one only where there is a system.
#if PROFWIRE_DETAIL_ASAN && PROFWIRE_DETAIL_HAS_OS

inline constexpr bool poisons = true;
inline void poison(const void* at, std::size_t size) { ASAN_POISON_MEMORY_REGION(at, size); }
inline void unpoison(const void* at, std::size_t size) { ASAN_UNPOISON_MEMORY_REGION(at, size); }

#else

inline constexpr bool poisons = false;
PROFWIRE_DETAIL_INLINE void poison(const void* /*at*/, std::size_t /*size*/) {}
PROFWIRE_DETAIL_INLINE void unpoison(const void* /*at*/, std::size_t /*size*/) {}

#endif

}  // namespace profwire::detail
