#include <cstdint>
#include <string>

#include <doctest/doctest.h>
#include <profwire/hosted/growing_arena.hpp>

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

}  // namespace
}  // namespace profwire::test
