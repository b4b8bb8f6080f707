#include <cstdint>
#include <cstring>
#include <string>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

namespace profwire::test {
namespace {

TEST_CASE("an arena gives aligned pieces of memory of any alignment, and null when it is full") {
  alignas(8) unsigned char memory[80];
  for (std::size_t offset = 0; offset < 8; ++offset) {
    Arena arena(memory + offset, 64);
    std::size_t pieces = 0;
    for (; auto* piece = static_cast<unsigned char*>(arena.allocate(3)); ++pieces) {
      CHECK(reinterpret_cast<std::uintptr_t>(piece) % Arena::alignment == 0);
      CHECK((piece >= memory + offset && piece + 3 <= memory + offset + 64));
    }
    CHECK(pieces == (offset == 0 ? 8 : 7));
  }
}

TEST_CASE("an arena refuses sizes that would wrap") {
  FixedArena<64> fixed;
  GrowingArena growing;
  Arena none(nullptr, 0);
  for (const std::size_t size : {SIZE_MAX, SIZE_MAX - 7, SIZE_MAX - 64}) {
    CHECK(fixed.allocate(size) == nullptr);
    CHECK(growing.allocate(size) == nullptr);
  }
  CHECK(none.allocate(1) == nullptr);
  CHECK(fixed.used() == 0);
}

TEST_CASE("copying text into a full arena is a status") {
  FixedArena<8> arena;
  CHECK(*arena.copy(std::string("12345678")) == "12345678");
  CHECK(arena.copy("x").status().code() == StatusCode::out_of_memory);
  CHECK(arena.copy("").ok());
}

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
