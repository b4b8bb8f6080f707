// The stack that a release build needs. This file is compiled with no sanitizer and with -O2, or
// -Os for the table engine, whatever the build, and prints the figures that docs/guarantees.md
// gives.
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "limits/machine.hpp"
#include "limits/recursions.hpp"
#include "support/schemas.hpp"
#include "support/wire_bytes.hpp"

#if !defined(__OPTIMIZE__) || PROFWIRE_DETAIL_ASAN
#error "This is not a release build"
#endif

namespace profwire::test {
namespace {

constexpr std::size_t release_stack = std::size_t{1} << 20U;

// What `work` uses beyond an idle thread. The first call binds the library functions that it calls.
std::size_t stack_for(const std::function<bool()>& work) {
  CHECK(work());
  const std::size_t idle = run_on_stack(release_stack, [] {});
  bool worked = false;
  const std::size_t used = run_on_stack(release_stack, [&] { worked = work(); });
  CHECK(worked);
  return used > idle ? used - idle : 0;
}

TEST_CASE("at the default depth, decode, encode, equal and clone fit a stack of 1 MiB") {
  for_each_recursion([](auto type, const Recursion& recursion) {
    const std::string bytes = recursion.binary(default_max_depth);
    std::string output(2 * bytes.size(), '\0');
    GrowingArena arena;
    MessageOf<decltype(type)> deep;
    MessageOf<decltype(type)> copy;
    EncodeOptions sorted;
    sorted.sort_maps = true;

    std::string figures;
    const auto measure = [&](const std::string& what, const std::function<bool()>& work) {
      const std::size_t per_level = (stack_for(work) + default_max_depth / 2) / default_max_depth;
      figures += " " + what + " " + std::to_string(per_level);
    };
    measure("decode", [&] { return decode(bytes, deep, arena).ok(); });
    measure("encoded_size", [&] { return encoded_size(deep).ok(); });
    measure("encode",
            [&] { return encode(deep, output).ok() && encode(deep, output, sorted).ok(); });
    measure("clone", [&] { return clone(deep, copy, arena).ok(); });
    measure("equal", [&] { return deep == copy; });
    MESSAGE(recursion.name, ", bytes a level:", figures);
  });
}

TEST_CASE("a schema that is not recursive needs the same small stack for any depth of groups") {
  const auto stack_at = [](std::size_t levels) {
    std::string bytes = nested_groups(levels);
    for (const std::uint32_t number : {2U, 3U, 1U, 3U}) bytes = payload_field(number, bytes);
    std::vector<std::uint8_t> memory(32768);
    return stack_for([&] {
      Arena arena(memory.data(), memory.size());
      tflite_profiling::BenchmarkProfilingData profile;
      return decode(bytes, profile, arena).ok();
    });
  };
  const std::size_t deepest = stack_at(default_max_depth - 4);
  CHECK(deepest <= stack_at(300));
  CHECK(deepest <= 4096);
}

}  // namespace
}  // namespace profwire::test
