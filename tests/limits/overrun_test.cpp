// Under ASan, whatever lies in a GrowingArena ends at memory that is off limits.
#include <cstdint>
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>

#include "support/every_feature.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/schemas.hpp"

namespace profwire::test {
namespace {

#if PROFWIRE_DETAIL_ASAN

// All `size` bytes may be read, and neither end of the `next` bytes after them.
bool ends_at_poison(const void* start, std::size_t size, std::size_t next) {
  const auto* const end = static_cast<const char*>(start) + size;
  return __asan_region_is_poisoned(const_cast<void*>(start), size) == nullptr &&
         __asan_address_is_poisoned(end) != 0 && __asan_address_is_poisoned(end + next - 1) != 0;
}

template <class List>
bool list_ends_at_poison(const List& list) {
  constexpr std::size_t size = sizeof(typename List::value_type);
  return ends_at_poison(list.begin(), list.size() * size, size);
}

// Returns how many lists, submessages and strings it has checked.
int check_every_end(const detail::MessageDescriptor& type, const void* message) {
  int checked = 0;
  for (const detail::FieldDescriptor& field : type.fields) {
    const detail::Values values = detail::values_of(message, field);
    INFO(field.name);
    if (values.count != 0 && (!field.is_singular() || field.holds_messages())) {
      ++checked;
      REQUIRE(ends_at_poison(values.first, values.count * field.value_size, field.value_size));
    }
    for (std::size_t index = 0; index != values.count; ++index) {
      const detail::AnyValue value = field.get(message, index);
      if (value.message != nullptr) checked += check_every_end(field.message_type(), value.message);
      if (value.text.empty()) continue;
      ++checked;
      REQUIRE(ends_at_poison(value.text.data(), value.text.size(), 16));
    }
  }
  return checked;
}

template <class Message>
void check_decoded_and_copied(const std::string& bytes, int at_least) {
  const detail::MessageDescriptor& type = detail::descriptor_of<Message>();
  DecodeOptions options;
  options.copy_strings = true;
  options.allow_partial = true;
  GrowingArena arena;
  Message message;
  REQUIRE(decode(bytes, message, arena, options).ok());
  CHECK(check_every_end(type, &message) >= at_least);
  REQUIRE(merge(message, message, arena).ok());
  CHECK(check_every_end(type, &message) >= at_least);
  Document<Message> document;
  REQUIRE(document.decode(bytes, options).ok());
  const Document<Message> copy = document;
  CHECK(check_every_end(type, &*copy) >= at_least);
}

TEST_CASE("under ASan, every list, map, submessage and copied string ends at poison") {
  check_decoded_and_copied<tfprof::ProfileProto>(read_bytes(
                                                     data_path("tensorflow/tiny.profile.pb")),
                                                 1000);
  // Lists that are left with room to spare: three numbers that came one by one, a packed list and a
  // map that lose a value to the unknown fields, and keys that come twice, in a small map and in
  // one with an index.
  std::string spare = from_hex("f001 01 f001 02 f001 03 aa02 03 057f05");
  spare += from_hex("9a03 04 0801 1001 9a03 04 0801 1001 9a03 04 0802 107f");
  for (char key = 0; key < 12; ++key)
    spare += from_hex("9203 03 0a01") + static_cast<char>(key % 11);
  check_decoded_and_copied<every2::Everything>(spare, 4);
}

TEST_CASE("under ASan, a list ends at poison after every change") {
  GrowingArena arena;
  Repeated<std::int32_t> list;
  Map<bool, bool> flags;
  Map<std::int32_t, std::int32_t> map;
  for (std::int32_t i = 0; i < 20; ++i) {
    list.add(arena, i);
    flags.set(arena, i % 2 == 0, true);
    map.set(arena, i, i);
    CHECK((list_ends_at_poison(list) && list_ends_at_poison(flags) && list_ends_at_poison(map)));
  }
  const auto after = [&](auto change) {
    change();
    return list_ends_at_poison(list) && list_ends_at_poison(map);
  };
  CHECK(after([&] { list.pop_back(); }));
  CHECK(after([&] { list.erase(list.begin(), list.begin() + 3); }));
  CHECK(after([&] { list.insert(arena, list.begin(), 1); }));
  CHECK(after([&] { list.reserve(arena, 25); }));
  CHECK(after([&] { list.reserve(arena, 100); }));
  CHECK(after([&] { list.resize(arena, 51); }));
  CHECK(after([&] { list.resize(arena, 5); }));
  CHECK(after([&] { list.clear(); }));
  CHECK(after([&] { list.add(arena, 1); }));
  CHECK(after([&] { map.erase(3); }));
  CHECK(after([&] { map.clear(); }));
  CHECK(after([&] { map.set(arena, 1, 1); }));
}

TEST_CASE("under ASan, pieces have gaps between them in every block, also after a rewind") {
  GrowingArena arena;
  for (const std::size_t mark : {0U, 9992U, 5000U, 40U}) {
    arena.rewind(mark);
    while (arena.used() != 10000) CHECK(ends_at_poison(arena.allocate(8), 8, 16));
  }
}

TEST_CASE("under ASan, an arena on the user's memory packs it, and leaves no poison behind") {
  alignas(Arena::alignment) char memory[64];
  {
    Arena arena(memory, sizeof memory);
    for (std::size_t offset = 0; offset != 48; offset += 8) {
      CHECK(arena.allocate(8) == static_cast<void*>(memory + offset));
    }
    CHECK(ends_at_poison(memory, 48, 16));
  }
  CHECK(__asan_region_is_poisoned(memory, sizeof memory) == nullptr);
}

#else
TEST_CASE("under ASan, whatever lies in a GrowingArena ends at poison" * doctest::skip()) {}
#endif

}  // namespace
}  // namespace profwire::test
