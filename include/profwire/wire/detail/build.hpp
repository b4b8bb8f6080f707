// What kind of build this file is part of: its compiler, its system, its sanitizers and its fuzzer.
#pragma once

#include <profwire/wire/detail/standard.hpp>

// Defining PROFWIRE_PORTABLE swaps every extension of GCC's and Clang's for standard C++.
#if defined(__GNUC__) && !defined(PROFWIRE_PORTABLE)
#define PROFWIRE_DETAIL_BUILTINS 1
#else
#define PROFWIRE_DETAIL_BUILTINS 0
#endif

// Whether there is an operating system, as firmware has none.
#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define PROFWIRE_DETAIL_HAS_OS 1
#else
#define PROFWIRE_DETAIL_HAS_OS 0
#endif

#ifdef __has_feature
#define PROFWIRE_DETAIL_HAS_FEATURE(name) __has_feature(name)
#else
#define PROFWIRE_DETAIL_HAS_FEATURE(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || PROFWIRE_DETAIL_HAS_FEATURE(address_sanitizer)
#define PROFWIRE_DETAIL_ASAN 1
#include <sanitizer/asan_interface.h>
#else
#define PROFWIRE_DETAIL_ASAN 0
#endif

// GCC 12 gives no sign of UBSan.
#if PROFWIRE_DETAIL_ASAN || defined(__SANITIZE_THREAD__) || defined(__SANITIZE_HWADDRESS__) || \
    PROFWIRE_DETAIL_HAS_FEATURE(thread_sanitizer) ||                                           \
    PROFWIRE_DETAIL_HAS_FEATURE(hwaddress_sanitizer) ||                                        \
    PROFWIRE_DETAIL_HAS_FEATURE(memory_sanitizer) ||                                           \
    PROFWIRE_DETAIL_HAS_FEATURE(undefined_behavior_sanitizer)
#define PROFWIRE_DETAIL_SANITIZED 1
#else
#define PROFWIRE_DETAIL_SANITIZED 0
#endif

// The feature is that of -fsanitize=fuzzer. AFL++ and OSS-Fuzz define the macro.
#if PROFWIRE_DETAIL_HAS_FEATURE(coverage_sanitizer) || \
    defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
#define PROFWIRE_DETAIL_FUZZED 1
#else
#define PROFWIRE_DETAIL_FUZZED 0
#endif

// This pair keeps the functions between them out of a fuzzer's coverage, though sanitizers still
// check them. It encloses what a fuzz harness runs beside the code under test: the mutator, the
// table engine and what they call. Their paths would pass for progress, and their comparisons would
// crowd out the user's. PROFWIRE_CODEC_COVERAGE is for fuzzing profwire itself.
#if PROFWIRE_DETAIL_BUILTINS && PROFWIRE_DETAIL_HAS_FEATURE(coverage_sanitizer) && \
    !defined(PROFWIRE_CODEC_COVERAGE)
#define PROFWIRE_DETAIL_BEGIN_UNTRACED \
  _Pragma("clang attribute push(__attribute__((no_sanitize(\"coverage\"))), apply_to = function)")
#define PROFWIRE_DETAIL_END_UNTRACED _Pragma("clang attribute pop")
#else
#define PROFWIRE_DETAIL_BEGIN_UNTRACED
#define PROFWIRE_DETAIL_END_UNTRACED
#endif
