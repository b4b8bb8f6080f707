// Large pieces of memory, straight from the system. Most of the time that a process takes to load
// its first large file goes to page faults, one for each 4 KiB; Linux can give 2 MiB for one.
// Elsewhere map() always fails, and its callers take their memory from malloc.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/values/detail/dead_memory.hpp>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>

// Not null in a program that has ASan, even if this file was compiled without it.
extern "C" __attribute__((weak)) void __asan_init();  // NOLINT: the name is ASan's
#endif

namespace profwire::detail::huge_pages {

inline constexpr std::size_t page_size = std::size_t{2} << 20U;
// For less than this, clearing a whole huge page takes about as long as the faults that it saves.
inline constexpr std::size_t least_worth = page_size / 4;

constexpr std::size_t round_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

#ifdef __linux__

// Gives back the small pages that lie wholly past the first `keep` of `size` bytes.
inline void shrink(void* memory, std::size_t size, std::size_t keep) {
  keep = round_up(keep, static_cast<std::size_t>(::sysconf(_SC_PAGESIZE)));
  if (keep < size) ::munmap(static_cast<unsigned char*>(memory) + keep, size - keep);
}

// Null on failure. Pre: size > 0.
inline void* map(std::size_t size) {
  // The checks for a use after free need memory from malloc.
  if (PROFWIRE_DETAIL_MARKS_DEAD_MEMORY || &__asan_init != nullptr) return nullptr;
  if (size > PTRDIFF_MAX - 2 * page_size) return nullptr;
  // A huge page starts at a multiple of its size, so this takes one more and cuts the ends off.
  const std::size_t whole = round_up(size, page_size);
  void* const wider = ::mmap(nullptr,
                             whole + page_size,
                             PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS,
                             -1,
                             0);
  if (wider == MAP_FAILED) return nullptr;  // NOLINT(performance-no-int-to-ptr)
  const std::size_t lead = round_up(address_of(wider), page_size) - address_of(wider);
  unsigned char* const memory = static_cast<unsigned char*>(wider) + lead;
  shrink(wider, lead, 0);
  ::madvise(memory, whole, MADV_HUGEPAGE);  // the memory serves even if this is refused
  // A last page that is only partly wanted must be had whole before the rest is given back.
  if (size % page_size >= least_worth / 2) *static_cast<volatile unsigned char*>(memory + size) = 0;
  shrink(memory, whole + page_size - lead, size);
  return memory;
}

#else

inline void shrink(void* /*memory*/, std::size_t /*size*/, std::size_t /*keep*/) {}
inline void* map(std::size_t /*size*/) { return nullptr; }

#endif

inline void unmap(void* memory, std::size_t size) { shrink(memory, size, 0); }

}  // namespace profwire::detail::huge_pages
