#include "tool/io/stack.hpp"

#include <new>

#if defined(_WIN32)
#include <process.h>

#include "tool/io/windows_api.hpp"
#else
#include <pthread.h>
#endif

namespace profwire::tool {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

// The calling thread is assumed to have this much stack left. Windows gives it only 1 MiB in all.
constexpr std::size_t spare_stack = mebibyte / 4;

struct StackJob {
  const std::function<void()>& work;
  bool ran_out_of_memory = false;

  void run() {
#if defined(__cpp_exceptions)
    try {
      work();
    } catch (const std::bad_alloc&) {
      ran_out_of_memory = true;
    }
#else
    work();
#endif
  }
};

#if defined(_WIN32)
unsigned __stdcall start_job(void* job) {
  static_cast<StackJob*>(job)->run();
  return 0;
}

bool run_on_thread(StackJob& job, std::size_t stack_size) {
  const auto size = static_cast<unsigned>(stack_size);
  if (size != stack_size) return false;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto thread = reinterpret_cast<HANDLE>(
      _beginthreadex(nullptr, size, start_job, &job, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (thread == nullptr) return false;
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
  return true;
}
#else
void* start_job(void* job) {
  static_cast<StackJob*>(job)->run();
  return nullptr;
}

bool run_on_thread(StackJob& job, std::size_t stack_size) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_t thread{};
  const bool started = pthread_attr_setstacksize(&attributes, stack_size) == 0 &&
                       pthread_create(&thread, &attributes, start_job, &job) == 0;
  pthread_attr_destroy(&attributes);
  if (started) pthread_join(thread, nullptr);
  return started;
}
#endif

}  // namespace

std::string run_with_stack(std::uint32_t depth, const std::function<void()>& work) {
  StackJob job{work};
  const std::uint64_t needed = std::uint64_t{depth} * stack_bytes_per_level;
  // One extra MiB makes up for rounding down, and another is for the work that does not recurse.
  const std::uint64_t mebibytes = needed / mebibyte + 2;
  if (needed <= spare_stack) {
    job.run();
  } else if (mebibytes > SIZE_MAX / mebibyte ||
             !run_on_thread(job, static_cast<std::size_t>(mebibytes) * mebibyte)) {
    return "nesting of up to " + std::to_string(depth) + " levels needs a stack of " +
           std::to_string(mebibytes) + " MiB, which the system refused; lower --max-depth";
  }
  return job.ran_out_of_memory ? "out of memory" : "";
}

}  // namespace profwire::tool
