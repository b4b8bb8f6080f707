// Hints to Linux about the pages of a large piece of the heap. Elsewhere, or where the kernel
// refuses them, nothing is lost but time.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

#if defined(__linux__) && defined(MADV_POPULATE_WRITE)

// Leaves out the pages at either end that hold other memory too.
inline void advise_pages(std::uint8_t* memory, std::size_t size, int advice) {
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  const std::size_t skipped = (0 - address_of(memory)) % page;
  if (size >= skipped + page) ::madvise(memory + skipped, (size - skipped) / page * page, advice);
}

// For memory that is about to be written. New memory gets its pages one fault at a time, which
// takes longer than decoding into them does. This asks for all of them in one call.
inline void prefault(void* memory, std::size_t size) {
  constexpr std::size_t worth_a_call = 16384;
  if (size >= worth_a_call) {
    advise_pages(static_cast<std::uint8_t*>(memory), size, MADV_POPULATE_WRITE);
  }
}

// For memory that will not be read again: its contents are lost.
inline void discard_pages(std::uint8_t* memory, std::size_t size) {
  advise_pages(memory, size, MADV_DONTNEED);
}

#else

inline void prefault(void* /*memory*/, std::size_t /*size*/) {}
inline void discard_pages(std::uint8_t* /*memory*/, std::size_t /*size*/) {}

#endif

}  // namespace profwire::detail
