// Input, arenas and output that end at every possible byte. Each lies in a heap block of exactly
// its size, so that ASan sees any step past the end.
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/formats/json.hpp>
#include <profwire/formats/text.hpp>

#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/schemas.hpp"

namespace profwire::test {
namespace {

using Block = std::vector<char>;

// One with maps, packed lists, submessages and unknown fields, and one with required fields.
template <class Visitor>
void for_each_small_sample(Visitor visit) {
  std::string graph = read_bytes(data_path("tensorflow/tiny.scope_tensor_value.pb"));
  for (char key = 0; key < 10; ++key) graph += from_hex("8201 02 08") + key + from_hex("980601");
  visit(Type<tfprof::GraphNodeProto>{}, graph);
  visit(Type<prof_dag::ProfDAGProtos>{}, read_bytes(data_path("caffe2/lenet.per_type.pb")));
}

// Gives `build` arenas from 0 bytes up, until one is enough.
template <class Message, class Build>
void check_every_arena(const Message& expected, Build build) {
  for (std::size_t size = 0;; ++size) {
    Block memory(size);
    Arena arena(memory.data(), size);
    Message message;
    const Status status = build(message, arena);
    if (status.ok()) {
      CHECK(size > 0);
      CHECK((message == expected));
      return;
    }
    INFO(size);
    REQUIRE(status.code() == StatusCode::out_of_memory);
    REQUIRE(arena.used() == 0);
    REQUIRE((message == Message()));
  }
}

TEST_CASE("every prefix of a real file is cut off, unless it ends between two top-level fields") {
  std::size_t files = 0;
  for (const CorpusFile& file : sample_files()) {
    const std::string bytes = read_bytes(file.path);
    if (bytes.size() > 12000) continue;  // the work is quadratic
    ++files;
    std::set<std::size_t> boundaries;
    for (Reader reader(bytes); reader.next();) boundaries.insert(reader.offset());

    INFO(file.name);
    CHECK(RootTypes::with(file.type, [&](auto type) {
      GrowingArena arena;
      MessageOf<decltype(type)> message;
      for (std::size_t size = 0; size < bytes.size(); ++size) {
        const Block prefix(bytes.data(), bytes.data() + size);
        const Status status = decode(prefix, message, arena);
        const std::size_t last_field = *--boundaries.upper_bound(size);
        INFO("up to ", size);
        REQUIRE(status.code() == (last_field == size ? StatusCode::ok : StatusCode::truncated));
        REQUIRE(status.offset() == (status.ok() ? 0 : last_field));
        arena.reset();
      }
    }));
  }
  CHECK(files >= 10);
}

TEST_CASE("every prefix of a real file's text or JSON parses or is refused with a position") {
  Document<tfprof::GraphNodeProto> document;
  REQUIRE(document.load(data_path("tensorflow/tiny.scope_tensor_value.pb")).ok());
  JsonOptions compact;
  compact.compact = true;
  for (const bool is_json : {false, true}) {
    const std::string whole = is_json ? to_json(*document, compact) : to_text(*document);
    for (std::size_t size = 0; size < whole.size(); ++size) {
      const Block prefix(whole.data(), whole.data() + size);
      const std::string_view view(prefix.data(), size);
      Document<tfprof::GraphNodeProto> part;
      const ParseResult result = is_json ? parse_json(view, part) : parse_text(view, part);
      INFO(view);
      if (result.ok() && !is_json) continue;  // text has no closing mark
      const StatusCode code = result.status().code();
      REQUIRE((code == StatusCode::truncated || (!is_json && code == StatusCode::malformed)));
      REQUIRE(result.status().offset() <= size);
      REQUIRE(result.line() >= 1);
    }
  }
}

TEST_CASE("every arena that is too small gives out_of_memory and gets all of it back") {
  for_each_small_sample([](auto type, const std::string& bytes) {
    using Message = MessageOf<decltype(type)>;
    Document<Message> whole;
    REQUIRE(whole.decode(bytes).ok());
    for (const bool copy_strings : {false, true}) {
      DecodeOptions options;
      options.copy_strings = copy_strings;
      check_every_arena(*whole, [&](Message& message, Arena& arena) {
        return decode(bytes, message, arena, options);
      });
    }
    check_every_arena(*whole, [&](Message& message, Arena& arena) {
      return clone(*whole, message, arena);
    });

    whole->unknown_fields.clear();
    const std::string text = to_text(*whole);
    check_every_arena(*whole, [&](Message& message, Arena& arena) {
      return parse_text(text, message, arena).status();
    });
    const std::string json = to_json(*whole);
    check_every_arena(*whole, [&](Message& message, Arena& arena) {
      return parse_json(json, message, arena).status();
    });
  });
}

TEST_CASE("every output that is too small gives buffer_too_small") {
  for_each_small_sample([](auto type, const std::string& bytes) {
    Document<MessageOf<decltype(type)>> whole;
    REQUIRE(whole.decode(bytes).ok());
    Block expected;
    REQUIRE(encode_to(*whole, expected).ok());
    for (std::size_t size = 0; size < expected.size() + 64; ++size) {
      Block output(size);
      const Result<std::size_t> written = encode(*whole, output);
      INFO(size);
      if (size < expected.size()) {
        REQUIRE(written.status().code() == StatusCode::buffer_too_small);
      } else {
        output.resize(*written);
        REQUIRE(output == expected);
      }
    }
  });
}

TEST_CASE("under ASan, what an arena has not handed out is poisoned" *
          doctest::skip(!PROFWIRE_DETAIL_ASAN)) {
#if PROFWIRE_DETAIL_ASAN
  const auto check = [](Arena& arena) {
    for (const std::size_t size : {5U, 16U, 6000U}) {
      auto* const piece = static_cast<char*>(arena.allocate(size));
      CHECK(__asan_region_is_poisoned(piece, size) == nullptr);
      CHECK(__asan_address_is_poisoned(piece + size));
      arena.reset();
      CHECK(__asan_address_is_poisoned(piece));
    }
  };
  FixedArena<8192> fixed;
  check(fixed);
  GrowingArena growing;
  check(growing);
#endif
}

TEST_CASE(
    "under ASan, the room that a list or a map has outgrown is poisoned, unless it was borrowed" *
    doctest::skip(!PROFWIRE_DETAIL_ASAN)) {
#if PROFWIRE_DETAIL_ASAN
  GrowingArena arena;
  Repeated<std::int64_t> list;
  Map<std::int32_t, std::int64_t> map;
  const std::int64_t* element = &list.add(arena, 0);
  const std::int64_t* value = &map.ensure(arena, 0);
  int moves = 0;
  for (std::int32_t key = 1; key <= 32; ++key) {
    list.add(arena, list[0]);
    map.set(arena, key, *value);
    CHECK((__asan_address_is_poisoned(element) != 0) == (element != list.data()));
    CHECK((__asan_address_is_poisoned(value) != 0) == (value != map.get(0)));
    moves += element != list.data() && value != map.get(0) ? 1 : 0;
    element = list.data();
    value = map.get(0);
  }
  CHECK(moves > 4);

  Repeated<std::int64_t> view = borrow(list);
  view.add(arena, 1);
  CHECK(__asan_region_is_poisoned(list.data(), list.size() * sizeof list[0]) == nullptr);
#endif
}

}  // namespace
}  // namespace profwire::test
