// Room on the stack for work that recurses once for each level of a message.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::tool {

// The most that decoding, parsing, printing or a command may take for one level. The system
// provides only the part that is used.
#if defined(__OPTIMIZE__) && !PROFWIRE_DETAIL_ASAN
inline constexpr std::size_t stack_bytes_per_level = 2048;
#else
inline constexpr std::size_t stack_bytes_per_level = 16384;
#endif

// Runs `work` and waits for it: on a thread with a stack of its own, unless `depth` is small.
// Returns why that stack could not be had or that the heap ran out, and otherwise nothing.
std::string run_with_stack(std::uint32_t depth, const std::function<void()>& work);

}  // namespace profwire::tool
