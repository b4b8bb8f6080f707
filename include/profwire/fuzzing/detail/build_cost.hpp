// Macros that keep the mutator quick to compile and to run inside a fuzz harness.
//
// The mutator is header-only, so it gets the harness's flags, which are usually Clang's ASan with
// optimization. In such a build these macros turn ASan's checks and debug information off for the
// mutator, as if it were a prebuilt library, and leave only its hot loops optimized. In any other
// build they only keep it out of the fuzzer's coverage, so an unoptimized ASan build checks the
// mutator like any code.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

#if PROFWIRE_DETAIL_BUILTINS && defined(__clang__) && defined(__OPTIMIZE__) && PROFWIRE_DETAIL_ASAN

// This pair encloses hot code, which runs for each field of a message.
#define PROFWIRE_DETAIL_BEGIN_UNCHECKED                                                           \
  PROFWIRE_DETAIL_BEGIN_UNTRACED                                                                  \
  _Pragma("clang attribute push(__attribute__((no_sanitize(\"address\"))), apply_to = function)") \
      _Pragma("clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))")
#define PROFWIRE_DETAIL_END_UNCHECKED \
  _Pragma("clang attribute pop") _Pragma("clang attribute pop") PROFWIRE_DETAIL_END_UNTRACED
// This pair encloses code that runs a few times in a mutation. To optimize it would cost more
// compile time than it saves.
#define PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED \
  PROFWIRE_DETAIL_BEGIN_UNCHECKED _Pragma("clang optimize off")
#define PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED \
  _Pragma("clang optimize on") PROFWIRE_DETAIL_END_UNCHECKED
// Marks an unchecked function whose callees should be inlined. Clang does not otherwise inline a
// function that ASan checks into one that it does not.
#define PROFWIRE_DETAIL_FLATTEN __attribute__((flatten))

#else

#define PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED PROFWIRE_DETAIL_BEGIN_UNTRACED
#define PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED PROFWIRE_DETAIL_END_UNTRACED
#define PROFWIRE_DETAIL_BEGIN_UNCHECKED PROFWIRE_DETAIL_BEGIN_UNTRACED
#define PROFWIRE_DETAIL_END_UNCHECKED PROFWIRE_DETAIL_END_UNTRACED
#define PROFWIRE_DETAIL_FLATTEN

#endif
