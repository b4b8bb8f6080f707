// New memory from the heap gets its pages one fault at a time, as they are first written. That
// takes longer than decoding into them does, and Linux can supply many in one call.
#pragma once

#include <cstddef>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

// For memory that is about to be written. Its contents stay as they are. This is only a hint, so
// nothing is lost where the system does not take it.
inline void prefault([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
  constexpr std::size_t worth_a_call = 16384;
  if (size < worth_a_call) return;
  const std::size_t into_page = address_of(memory) % static_cast<std::size_t>(::getpagesize());
  ::madvise(static_cast<char*>(memory) - into_page, into_page + size, MADV_POPULATE_WRITE);
#endif
}

}  // namespace profwire::detail
