#include "limits/machine.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <stdexcept>

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::test {
namespace {

std::uint64_t blocks_run = 0;

void require(bool condition, const char* what) {
  if (!condition) throw std::runtime_error(what);
}

template <class Resource>
void cap(Resource resource, rlim_t most) {
  rlimit limit{};
  require(getrlimit(resource, &limit) == 0, "getrlimit failed");
  limit.rlim_cur = std::min(limit.rlim_max, most);
  require(setrlimit(resource, &limit) == 0, "setrlimit failed");
}

const struct Caps {
  Caps() {
    cap(RLIMIT_CPU, 120);
    // What ASan needs at -O0. Other stacks are tested on threads.
    cap(RLIMIT_STACK, rlim_t{32} << 20U);
    // ASan reserves terabytes of address space, and takes its cap from the function below.
    if (!PROFWIRE_DETAIL_ASAN) cap(RLIMIT_AS, rlim_t{1} << 30U);
  }
} caps;

}  // namespace

std::size_t run_on_stack(std::size_t size, const std::function<void()>& work) {
  constexpr std::size_t guard = std::size_t{1} << 16U;
  void* const memory = mmap(nullptr, guard + size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(memory != MAP_FAILED, "mmap failed");  // NOLINT(performance-no-int-to-ptr)
  char* const stack = static_cast<char*>(memory) + guard;
  require(mprotect(stack, size, PROT_READ | PROT_WRITE) == 0, "mprotect failed");

  const auto start = [](void* erased) -> void* {
    (*static_cast<const std::function<void()>*>(erased))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread{};
  require(
      pthread_attr_init(&attributes) == 0 && pthread_attr_setstack(&attributes, stack, size) == 0 &&
          pthread_create(&thread, &attributes, start, const_cast<std::function<void()>*>(&work)) ==
              0 &&
          pthread_join(thread, nullptr) == 0,
      "cannot run a thread");
  pthread_attr_destroy(&attributes);

  // The pages came zeroed, and the stack grows down.
  const char* deepest = stack;
  while (*deepest == 0) ++deepest;
  const auto used = static_cast<std::size_t>(stack + size - deepest);
  munmap(memory, guard + size);
  return used;
}

std::uint64_t count_blocks(const std::function<void()>& work) {
  const std::uint64_t before = blocks_run;
  work();
  return blocks_run - before;
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" void __sanitizer_cov_trace_pc() { ++blocks_run; }
extern "C" const char* __asan_default_options() { return "hard_rss_limit_mb=2048"; }
// NOLINTEND(readability-identifier-naming)

}  // namespace profwire::test
