#include <cstring>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/hosted/growing_arena.hpp>

namespace profwire::test {
namespace {

TEST_CASE("a growing arena rewinds across blocks and uses them again") {
  GrowingArena arena;
  const Str kept = arena.copy("kept");
  const std::size_t mark = arena.used();
  std::size_t first_capacity = 0;
  for (int round = 0; round < 3; ++round) {
    for (std::size_t size = 1; size < 20000; size += 777) {
      std::memset(arena.allocate(size), 0xEE, size);
    }
    if (round == 0) first_capacity = arena.capacity();
    arena.rewind(mark);
    CHECK(arena.used() == mark);
  }
  CHECK(arena.capacity() == first_capacity);
  CHECK(kept == "kept");
}

TEST_CASE("ever larger requests between rewinds do not pile up blocks") {
  GrowingArena arena;
  for (std::size_t size = 5000; size <= 100000; size += 1000) {
    CHECK(arena.allocate(size) != nullptr);
    arena.reset();
  }
  CHECK(arena.capacity() < 2 * 100000);
}

TEST_CASE("moving a growing arena leaves what it holds in place, and the source usable") {
  GrowingArena source;
  const Str text = source.copy("text");
  GrowingArena target = std::move(source);
  CHECK(target.copy("more") == "more");
  CHECK(source.copy("new!") == "new!");  // NOLINT(bugprone-use-after-move)
  CHECK(text == "text");
}

}  // namespace
}  // namespace profwire::test
