// Keeps the mutator cheap to compile and to run where it is built into a harness, by Clang with
// ASan and optimization. There ASan leaves it alone, as it would a prebuilt library, and only the
// loops over a whole tree are optimized. In an unoptimized build, ASan checks it like any code.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

#if defined(__clang__) && defined(__OPTIMIZE__) && PROFWIRE_DETAIL_ASAN

// Around code that runs for each field.
#define PROFWIRE_DETAIL_BEGIN_UNCHECKED                                                           \
  _Pragma("clang attribute push(__attribute__((no_sanitize(\"address\"))), apply_to = function)") \
      _Pragma("clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))")
#define PROFWIRE_DETAIL_END_UNCHECKED _Pragma("clang attribute pop") _Pragma("clang attribute pop")
// Around code that runs a few times in a mutation.
#define PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED \
  PROFWIRE_DETAIL_BEGIN_UNCHECKED _Pragma("clang optimize off")
#define PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED \
  _Pragma("clang optimize on") PROFWIRE_DETAIL_END_UNCHECKED
// Clang inlines checked code into unchecked code only where it is told to.
#define PROFWIRE_DETAIL_FLATTEN __attribute__((flatten))

#else

#define PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
#define PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
#define PROFWIRE_DETAIL_BEGIN_UNCHECKED
#define PROFWIRE_DETAIL_END_UNCHECKED
#define PROFWIRE_DETAIL_FLATTEN

#endif
