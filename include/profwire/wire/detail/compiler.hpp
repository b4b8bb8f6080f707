// What the library asks of the compiler. Each built-in has a twin in standard C++.
#pragma once

#include <profwire/wire/detail/assert.hpp>

#if PROFWIRE_DETAIL_BUILTINS
#define PROFWIRE_DETAIL_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), true)
#define PROFWIRE_DETAIL_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), false)
#define PROFWIRE_DETAIL_CALLED __attribute__((noinline))
#define PROFWIRE_DETAIL_COLD __attribute__((noinline, cold)) inline
// The built-ins stay inline under -ffreestanding, where the library functions become calls.
#define PROFWIRE_DETAIL_FROM_STRING_H(name) __builtin_##name
#else
#include <string.h>
#define PROFWIRE_DETAIL_FROM_STRING_H(name) ::name
#define PROFWIRE_DETAIL_LIKELY(condition) static_cast<bool>(condition)
#define PROFWIRE_DETAIL_UNLIKELY(condition) static_cast<bool>(condition)
#define PROFWIRE_DETAIL_CALLED
#define PROFWIRE_DETAIL_COLD inline
#endif

// Older compilers warn of this attribute on a constructor.
#if __has_cpp_attribute(nodiscard) >= 201907
#define PROFWIRE_DETAIL_NODISCARD_CONSTRUCTOR [[nodiscard]]
#else
#define PROFWIRE_DETAIL_NODISCARD_CONSTRUCTOR
#endif

// Clang has consteval from version 14, but says so only from 17.
#if defined(__cpp_consteval) || \
    (__cplusplus >= 202002L && defined(__clang__) && __clang_major__ >= 14)
#define PROFWIRE_DETAIL_CONSTEVAL consteval
#else
#define PROFWIRE_DETAIL_CONSTEVAL constexpr
#endif

// After a member function whose result refers into its object: Clang then warns when the result
// outlives a temporary.
#if PROFWIRE_DETAIL_BUILTINS && __has_cpp_attribute(clang::lifetimebound)
#define PROFWIRE_DETAIL_LIFETIME_BOUND [[clang::lifetimebound]]
#else
#define PROFWIRE_DETAIL_LIFETIME_BOUND
#endif

// NOINLINE marks a function that is defined in a header and must stay a call. CALLED is the same
// without `inline`, for a template that is declared before it is defined.
#define PROFWIRE_DETAIL_NOINLINE PROFWIRE_DETAIL_CALLED inline

// INLINE forces a small function into its callers, and INLINE_LAMBDA does so for a lambda. HOT
// forces it too, except at -Os, where one shared copy is smaller. Debug and ASan builds force
// nothing, because every inlined local would add to the stack frame of a recursive function.
#if !PROFWIRE_DETAIL_BUILTINS || !defined(__OPTIMIZE__) || PROFWIRE_DETAIL_ASAN
#define PROFWIRE_DETAIL_INLINE_LAMBDA
#else
#define PROFWIRE_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#endif
#define PROFWIRE_DETAIL_INLINE PROFWIRE_DETAIL_INLINE_LAMBDA inline
#ifdef __OPTIMIZE_SIZE__
#define PROFWIRE_DETAIL_HOT inline
#else
#define PROFWIRE_DETAIL_HOT PROFWIRE_DETAIL_INLINE
#endif

namespace profwire::detail {

// Lets a static_assert wait until its template is used.
template <class...>
inline constexpr bool always_false = false;

PROFWIRE_DETAIL_INLINE void copy_bytes(void* to, const void* from, std::size_t size) {
  PROFWIRE_DETAIL_FROM_STRING_H(memcpy)(to, from, size);
}

// The two ranges may overlap.
PROFWIRE_DETAIL_INLINE void move_bytes(void* to, const void* from, std::size_t size) {
  PROFWIRE_DETAIL_FROM_STRING_H(memmove)(to, from, size);
}

PROFWIRE_DETAIL_INLINE void zero_bytes(void* to, std::size_t size) {
  PROFWIRE_DETAIL_FROM_STRING_H(memset)(to, 0, size);
}

PROFWIRE_DETAIL_INLINE std::uintptr_t address_of(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

template <class To, class From>
PROFWIRE_DETAIL_INLINE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  copy_bytes(&to, &from, sizeof to);
  return to;
}

// Pre: bits != 0.
PROFWIRE_DETAIL_INLINE constexpr unsigned lowest_set_bit(std::uint64_t bits) {
#if PROFWIRE_DETAIL_BUILTINS
  return static_cast<unsigned>(__builtin_ctzll(bits));
#else
  unsigned index = 0;
  for (; (bits & 1U) == 0; bits >>= 1U) ++index;
  return index;
#endif
}

// Pre: bits != 0.
PROFWIRE_DETAIL_INLINE constexpr unsigned highest_set_bit(std::uint64_t bits) {
#if PROFWIRE_DETAIL_BUILTINS
  return 63U ^ static_cast<unsigned>(__builtin_clzll(bits));
#else
  unsigned index = 0;
  while ((bits >>= 1U) != 0) ++index;
  return index;
#endif
}

#if PROFWIRE_DETAIL_BUILTINS && defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
inline constexpr bool known_little_endian = true;
#else
inline constexpr bool known_little_endian = false;
#endif

// Little-endian, at any alignment.
template <class Unsigned>
PROFWIRE_DETAIL_INLINE Unsigned load_little(const std::uint8_t* at) {
  Unsigned value = 0;
  if constexpr (known_little_endian) {
    copy_bytes(&value, at, sizeof value);
  } else {
    for (std::size_t i = 0; i < sizeof value; ++i) {
      value = static_cast<Unsigned>(value | static_cast<Unsigned>(Unsigned{at[i]} << (8 * i)));
    }
  }
  return value;
}

template <class Unsigned>
PROFWIRE_DETAIL_INLINE void store_little(std::uint8_t* at, Unsigned value) {
  if constexpr (known_little_endian) {
    copy_bytes(at, &value, sizeof value);
  } else {
    for (std::size_t i = 0; i < sizeof value; ++i) {
      at[i] = static_cast<std::uint8_t>(value >> (8 * i));
    }
  }
}

}  // namespace profwire::detail
