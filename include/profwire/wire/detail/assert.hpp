// PROFWIRE_ASSERT(condition), which checks the preconditions of public functions. It is on in
// unoptimized, sanitized and fuzzing builds, and is nothing in any other. A program that defines
// the macro before its first header of ours has that one in every build.
#pragma once

#include <profwire/wire/detail/build.hpp>

#if defined(__GNUC__) ? defined(__OPTIMIZE__) : defined(NDEBUG)
#define PROFWIRE_DETAIL_OPTIMIZED 1
#else
#define PROFWIRE_DETAIL_OPTIMIZED 0
#endif

#if defined(PROFWIRE_ASSERT)
// The program's own.

#elif PROFWIRE_DETAIL_OPTIMIZED && !PROFWIRE_DETAIL_SANITIZED && !PROFWIRE_DETAIL_FUZZED
// The condition must still compile, and its variables count as used.
#define PROFWIRE_ASSERT(condition) static_cast<void>(false && (condition))

#elif PROFWIRE_DETAIL_BUILTINS && !PROFWIRE_DETAIL_HAS_OS
// Firmware has nowhere to print, and no flash to spare for the words.
#define PROFWIRE_ASSERT(condition) ((condition) ? void() : __builtin_trap())

#else
#define PROFWIRE_DETAIL_FAIL_AT(line, condition) \
  ::profwire::detail::fail_assertion(__FILE__ ":" #line ": precondition failed: " condition "\n")
#define PROFWIRE_DETAIL_FAIL_AT_EXPANDED(line, condition) PROFWIRE_DETAIL_FAIL_AT(line, condition)
#define PROFWIRE_ASSERT(condition) \
  ((condition) ? void() : PROFWIRE_DETAIL_FAIL_AT_EXPANDED(__LINE__, #condition))

#if PROFWIRE_DETAIL_BUILTINS && defined(__linux__)

namespace profwire::detail {

// A weak reference is null in a program that has no C library, and does not draw one in.
static long write_if_linked(int file, const void* bytes, std::size_t size)
    __attribute__((weakref("write")));
static void abort_if_linked() __attribute__((weakref("abort")));

[[noreturn]] __attribute__((noinline, cold)) inline void fail_assertion(const char* words) {
  const volatile char* end = words;  // or the optimizer would call strlen
  while (*end != '\0') ++end;
  if (write_if_linked != nullptr) write_if_linked(2, words, static_cast<std::size_t>(end - words));
#if PROFWIRE_DETAIL_ASAN
  __sanitizer_print_stack_trace();
#endif
  // On some machines a trap is a signal that libFuzzer does not catch.
  if (abort_if_linked != nullptr) abort_if_linked();
  __builtin_trap();
}

}  // namespace profwire::detail

#else  // there is a C library

#include <stdio.h>
#include <stdlib.h>

namespace profwire::detail {

[[noreturn]] inline void fail_assertion(const char* words) {
  if (PROFWIRE_DETAIL_HAS_OS) static_cast<void>(fputs(words, stderr));
  abort();
}

}  // namespace profwire::detail

#endif
#endif
