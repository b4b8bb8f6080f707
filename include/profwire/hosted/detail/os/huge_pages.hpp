// Large pieces of memory, straight from the system. Most of the time that a process takes to load
// its first large file goes to page faults, one for each 4 KiB; Linux can give 2 MiB for one.
// Elsewhere map() always fails, and its callers take their memory from malloc.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/values/detail/dead_memory.hpp>

#if defined(__linux__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))
#define PROFWIRE_DETAIL_HUGE_PAGES 1
#else
#define PROFWIRE_DETAIL_HUGE_PAGES 0
#endif

namespace profwire::detail::huge_pages {

inline constexpr std::size_t page_size = std::size_t{2} << 20U;
// A smaller input, with what is decoded from it, could leave most of a huge page unused.
inline constexpr std::size_t smallest_input = 1000000;

constexpr std::size_t round_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

#if PROFWIRE_DETAIL_HUGE_PAGES

// From <sys/mman.h> and <unistd.h>, which would take names such as MAP_TYPE from users' programs.
namespace system {
void* mmap(void* address, std::size_t size, int access, int flags, int file, long offset) noexcept
    __asm__("mmap");
int munmap(void* memory, std::size_t size) noexcept __asm__("munmap");
int madvise(void* memory, std::size_t size, int advice) noexcept __asm__("madvise");
int getpagesize() noexcept __asm__("getpagesize");
inline constexpr int read_and_write = 0x3;
inline constexpr int private_and_anonymous = 0x22;
inline constexpr int advice_huge = 14;

// Its address is not null in a program that has ASan, even if this file was compiled without it.
__attribute__((weak)) void asan_init() __asm__("__asan_init");
}  // namespace system

inline std::size_t small_page_size() { return static_cast<std::size_t>(system::getpagesize()); }

// Gives back all or part of what map() gave. Linux frees a part of a huge page only when the rest
// follows, or when memory runs short. Pre: `memory` is at the start of a small page.
inline void unmap(void* memory, std::size_t size) {
  if (size != 0) system::munmap(memory, size);
}

// Null on failure. Pre: `size` is a multiple of page_size, and not 0.
inline void* map(std::size_t size) {
  // The checks for a use after free need memory from malloc.
  if (PROFWIRE_DETAIL_MARKS_DEAD_MEMORY || &system::asan_init != nullptr) return nullptr;
  if (size > PTRDIFF_MAX) return nullptr;
  // A huge page starts at a multiple of its size, so this takes one more and cuts the ends off.
  void* const wider = system::mmap(nullptr,
                                   size + page_size,
                                   system::read_and_write,
                                   system::private_and_anonymous,
                                   -1,
                                   0);
  if (address_of(wider) == UINTPTR_MAX) return nullptr;
  const std::size_t lead = round_up(address_of(wider), page_size) - address_of(wider);
  unsigned char* const memory = static_cast<unsigned char*>(wider) + lead;
  unmap(wider, lead);
  unmap(memory + size, page_size - lead);
  system::madvise(memory, size, system::advice_huge);  // the memory serves even if this is refused
  return memory;
}

#else

inline std::size_t small_page_size() { return page_size; }
inline void unmap(void* /*memory*/, std::size_t /*size*/) {}
inline void* map(std::size_t /*size*/) { return nullptr; }

#endif

}  // namespace profwire::detail::huge_pages
