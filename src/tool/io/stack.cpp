#include "tool/io/stack.hpp"

#include <new>

#include "tool/io/system.hpp"

namespace profwire::tool {

std::string run_with_stack(std::uint32_t depth, const std::function<void()>& work) {
  constexpr std::size_t mebibyte = std::size_t{1} << 20U;
  // The calling thread is assumed to have this much stack left. Windows gives it only 1 MiB in all.
  constexpr std::size_t spare_stack = mebibyte / 4;
  std::string error;
  const auto job = [&] {
#if defined(__cpp_exceptions)
    try {
      work();
    } catch (const std::bad_alloc&) {
      error = "out of memory";
    }
#else
    work();
#endif
  };
  const std::uint64_t needed = std::uint64_t{depth} * stack_bytes_per_level;
  // One extra MiB makes up for rounding down, and another is for the work that does not recurse.
  const std::uint64_t mebibytes = needed / mebibyte + 2;
  if (needed <= spare_stack) {
    job();
  } else if (mebibytes > SIZE_MAX / mebibyte ||
             !run_on_thread(job, static_cast<std::size_t>(mebibytes) * mebibyte)) {
    return "nesting of up to " + std::to_string(depth) + " levels needs a stack of " +
           std::to_string(mebibytes) + " MiB, which the system refused; lower --max-depth";
  }
  return error;
}

}  // namespace profwire::tool
