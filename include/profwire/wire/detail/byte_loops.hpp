// Copying and clearing without the C library, for the table engine: newlib's memcpy, memmove and
// memset would be a fifth of its flash.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// Shared code that copies takes one of these: copy_with_library or copy_with_loop.
using CopyFunction = void (*)(void* to, const void* from, std::size_t size);

inline void copy_with_library(void* to, const void* from, std::size_t size) {
  copy_bytes(to, from, size);
}

// Returns `pointer`, but hides its value from the optimizer, which would otherwise recognize the
// loops below and turn them back into calls of memcpy and memset.
template <class T>
PROFWIRE_DETAIL_INLINE T* opaque(T* pointer) {
#if PROFWIRE_DETAIL_BUILTINS
  __asm__("" : "+r"(pointer));
#endif
  return pointer;
}

// From the first byte to the last, so `to` may overlap `from` if it lies below it.
PROFWIRE_DETAIL_NOINLINE void copy_with_loop(void* to, const void* from, std::size_t size) {
  auto* target = static_cast<unsigned char*>(to);
  const auto* source = static_cast<const unsigned char*>(from);
  // Smaller cores may not be able to load an unaligned word.
  if constexpr (sizeof(void*) >= 8) {
    for (std::uint64_t word = 0; size >= sizeof word; size -= sizeof word) {
      copy_bytes(&word, source, sizeof word);
      copy_bytes(target, &word, sizeof word);
      source += sizeof word;
      target = opaque(target + sizeof word);
    }
  }
  for (; size != 0; --size, target = opaque(target + 1)) *target = *source++;
}

// A member of a message is aligned to a word on 32-bit cores, unless it is smaller than one. Saying
// so lets those that cannot load an unaligned word use one instruction and not memcpy.
template <class T, class Void>
PROFWIRE_DETAIL_INLINE Void* aligned_as_member(Void* at) {
#if PROFWIRE_DETAIL_BUILTINS
  if constexpr (sizeof(void*) == 4 && alignof(T) >= 4) return __builtin_assume_aligned(at, 4);
#endif
  return at;
}

// Reads a member or a list's element through memcpy, so the object at `at` need only have T's size.
// An enum can be read as its integer, for example.
template <class T>
PROFWIRE_DETAIL_INLINE T load_as(const void* at) {
  T value;
  copy_bytes(&value, aligned_as_member<T>(at), sizeof value);  // NOLINT(bugprone-sizeof-expression)
  return value;
}
template <class T>
PROFWIRE_DETAIL_INLINE void store_as(void* at, T value) {
  copy_bytes(aligned_as_member<T>(at), &value, sizeof value);  // NOLINT(bugprone-sizeof-expression)
}

// Clears a message, a member or an element.
PROFWIRE_DETAIL_NOINLINE void zero_with_loop(void* to, std::size_t size) {
  auto* target = static_cast<unsigned char*>(to);
  const unsigned char* const end = target + size;
  constexpr std::size_t word = sizeof(std::size_t);
  for (; static_cast<std::size_t>(end - target) >= word; target = opaque(target + word)) {
    store_as(target, std::size_t{0});
  }
  for (; target != end; target = opaque(target + 1)) *target = 0;
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
