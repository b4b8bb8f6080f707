// Provides a stack that is large enough for work that recurses once for each level of a message.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::tool {

// The most stack that decoding, parsing, printing or a command may take for one level. A generous
// figure costs little, since the system backs only the pages that are touched.
#if defined(__OPTIMIZE__) && !PROFWIRE_DETAIL_ASAN
inline constexpr std::size_t stack_bytes_per_level = 2048;
#else
inline constexpr std::size_t stack_bytes_per_level = 16384;
#endif

// Runs `work`, which may recurse `depth` levels, and waits for it. Unless `depth` is small, it runs
// on a new thread with a stack of the right size. Returns an error message if the system refuses
// that stack or the heap runs out, and otherwise an empty string.
std::string run_with_stack(std::uint32_t depth, const std::function<void()>& work);

}  // namespace profwire::tool
