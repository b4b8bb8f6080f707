// Which engine a translation unit uses: templates for speed, or one interpreter over tables for
// size. Both are compiled from the same text under either setting, and share all types. What
// chooses between them has the choice in its symbol's name, so one program may hold both kinds of
// translation unit, and its linker never has two definitions to pick from.
#pragma once

#include <profwire/wire/detail/build.hpp>

#ifndef PROFWIRE_OPTIMIZE_SIZE
#ifdef __OPTIMIZE_SIZE__
#define PROFWIRE_OPTIMIZE_SIZE 1
#else
#define PROFWIRE_OPTIMIZE_SIZE 0
#endif
#endif

// #if would take a word such as ON for 0, so the value is checked by its spelling.
#define PROFWIRE_DETAIL_IS_BIT_0 1
#define PROFWIRE_DETAIL_IS_BIT_1 1
#define PROFWIRE_DETAIL_IS_BIT_EXPANDED(value) PROFWIRE_DETAIL_IS_BIT_##value
#define PROFWIRE_DETAIL_IS_BIT(value) PROFWIRE_DETAIL_IS_BIT_EXPANDED(value)
#if !PROFWIRE_DETAIL_IS_BIT(PROFWIRE_OPTIMIZE_SIZE)
#error "PROFWIRE_OPTIMIZE_SIZE must be 0 or 1"
#endif

// Whatever calls an engine, however indirectly, stands in the inline namespace
// PROFWIRE_DETAIL_ENGINE. A public class must stay one type in all translation units, so there the
// member functions are marked PROFWIRE_DETAIL_PER_ENGINE instead.
#if PROFWIRE_OPTIMIZE_SIZE
#define PROFWIRE_DETAIL_ENGINE with_table_engine
#define PROFWIRE_DETAIL_ENGINE_NAME "table"
#else
#define PROFWIRE_DETAIL_ENGINE with_fast_engine
#define PROFWIRE_DETAIL_ENGINE_NAME "fast"
#endif

#if PROFWIRE_DETAIL_BUILTINS
#define PROFWIRE_DETAIL_PER_ENGINE __attribute__((abi_tag(PROFWIRE_DETAIL_ENGINE_NAME)))
#else
#define PROFWIRE_DETAIL_PER_ENGINE
#endif

namespace profwire::detail {

namespace fast {}
namespace table {}

inline namespace PROFWIRE_DETAIL_ENGINE {

inline constexpr bool optimize_size = PROFWIRE_OPTIMIZE_SIZE != 0;

// The two offer the same names.
#if PROFWIRE_OPTIMIZE_SIZE
namespace engine = table;
#else
namespace engine = fast;
#endif

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail
