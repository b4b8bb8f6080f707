// Tells libFuzzer which strings a program looks up in a map. It could not see that by itself: a map
// that lacks the key compares little or nothing, and its index counts as no coverage.
#pragma once

#include <profwire/values/str.hpp>

namespace profwire::detail {

template <class Number>
PROFWIRE_DETAIL_INLINE void suggest_to_fuzzer(Number /*key*/) {}

#if PROFWIRE_DETAIL_FUZZED && PROFWIRE_DETAIL_BUILTINS && defined(__ELF__)

// How a sanitizer reports a call of memmem, whose needle libFuzzer then tries as a word.
static void report_search(void* caller, const void* text, std::size_t text_size, const void* needle,
                          std::size_t needle_size, void* found)
    __attribute__((weakref("__sanitizer_weak_hook_memmem")));

inline void suggest_to_fuzzer(Str key) {
  if (report_search != nullptr) report_search(nullptr, "", 0, key.data(), key.size(), nullptr);
}

#endif

}  // namespace profwire::detail
