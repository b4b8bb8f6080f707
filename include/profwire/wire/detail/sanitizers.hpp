// Whether this file is being built with a sanitizer, or for a fuzzer.
#pragma once

#include <profwire/wire/detail/standard.hpp>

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
