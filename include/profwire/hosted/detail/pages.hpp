// Hints to Linux about the pages of a large piece of the heap. Elsewhere, or where the kernel
// refuses them, they do nothing.
#pragma once

#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include <cstddef>
#include <cstdint>

#include <profwire/wire/bytes.hpp>

namespace profwire::detail {

// The values of MADV_DONTNEED and MADV_POPULATE_WRITE. Their header, <sys/mman.h>, would take names
// such as MAP_TYPE from the user's program.
enum class PageAdvice : std::uint8_t { discard = 4, populate = 23 };

// Fewer bytes are not worth a system call.
inline constexpr std::size_t least_for_advice = 16384;

// Leaves out the pages at either end that hold other memory too.
inline void advise_pages([[maybe_unused]] Bytes memory, [[maybe_unused]] PageAdvice advice) {
#ifdef __linux__
  if (memory.size() < least_for_advice) return;
  const auto page = static_cast<std::uintptr_t>(::sysconf(_SC_PAGESIZE));
  const std::uintptr_t first = (address_of(memory.data()) + page - 1) / page * page;
  const std::uintptr_t end = (address_of(memory.data()) + memory.size()) / page * page;
  if (first < end) ::syscall(SYS_madvise, first, end - first, static_cast<long>(advice));
#endif
}

// For memory that is about to be written. New memory gets its pages one fault at a time, which
// takes longer than decoding into them does. From Linux 5.14 on, this gets them in one call.
inline void prefault(Bytes memory) { advise_pages(memory, PageAdvice::populate); }

// Gives the pages back to the system. The memory can be written again, but its contents are lost.
inline void discard_pages(Bytes memory) { advise_pages(memory, PageAdvice::discard); }

}  // namespace profwire::detail
