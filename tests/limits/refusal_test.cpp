// Input that is built to exhaust the stack or the memory.
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/formats/json.hpp>
#include <profwire/formats/text.hpp>

#include "limits/recursions.hpp"
#include "support/schemas.hpp"
#include "support/streams.hpp"
#include "support/text.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

using Graph = tfprof::GraphNodeProto;

constexpr std::size_t million = 1000000;
constexpr std::size_t mebibyte = std::size_t{1} << 20U;

// How `read` ends, with the heap that its arena took.
template <class Message>
struct Outcome {
  template <class Read>
  explicit Outcome(Read read) {
    GrowingArena arena;
    Message message;
    code = read(message, arena).code();
    heap = arena.capacity();
    if (code != StatusCode::ok) {
      CHECK(arena.used() == 0);
      CHECK((message == Message()));
    }
  }

  StatusCode code;
  std::size_t heap;
};

template <class Message = Graph>
Outcome<Message> from_binary(const std::string& bytes, const DecodeOptions& options = {}) {
  return Outcome<Message>(
      [&](Message& message, Arena& arena) { return decode(bytes, message, arena, options); });
}

Outcome<Graph> from_text(const std::string& text, const ParseOptions& options = {}) {
  return Outcome<Graph>(
      [&](Graph& graph, Arena& arena) { return parse_text(text, graph, arena, options).status(); });
}

Outcome<Graph> from_json(const std::string& json, const ParseOptions& options = {}) {
  return Outcome<Graph>(
      [&](Graph& graph, Arena& arena) { return parse_json(json, graph, arena, options).status(); });
}

std::string nested_json(std::size_t levels) {
  return "{" + repeat(R"("children":[{)", levels) + repeat("}]", levels) + "}";
}

TEST_CASE("a million levels of messages are too deep, and so is one more than the limit") {
  for_each_recursion([](auto type, const Recursion& recursion) {
    using Message = MessageOf<decltype(type)>;
    INFO(recursion.name);
    CHECK(from_binary<Message>(recursion.binary(million)).code == StatusCode::too_deep);
    CHECK(from_binary<Message>(recursion.binary(default_max_depth + 1)).code ==
          StatusCode::too_deep);
    CHECK(from_binary<Message>(recursion.binary(default_max_depth)).code == StatusCode::ok);
  });
}

TEST_CASE("a million levels of groups are too deep, closed or not") {
  const std::string groups = nested_groups(million);
  CHECK(from_binary(groups).code == StatusCode::too_deep);
  CHECK(from_binary(groups.substr(0, groups.size() / 2)).code == StatusCode::too_deep);
  CHECK(from_binary(nested_groups(default_max_depth)).code == StatusCode::ok);
  CHECK(from_binary(payload_field(12, nested_groups(default_max_depth))).code ==
        StatusCode::too_deep);
  Reader reader(groups);
  CHECK(!reader.next());
  CHECK(reader.code() == StatusCode::too_deep);
}

TEST_CASE("a million levels of text or JSON are too deep, also where they are skipped") {
  for (const std::size_t levels : {million, std::size_t{default_max_depth + 1}}) {
    CHECK(from_text(graph_children().text(levels)).code == StatusCode::too_deep);
    CHECK(from_json(nested_json(levels)).code == StatusCode::too_deep);
  }
  CHECK(from_text(graph_children().text(default_max_depth)).code == StatusCode::ok);
  CHECK(from_json(nested_json(default_max_depth)).code == StatusCode::ok);

  ParseOptions skip;
  skip.ignore_unknown = true;
  CHECK(from_text(repeat("x{", million), skip).code == StatusCode::too_deep);
  CHECK(from_text(repeat("x:[<", million), skip).code == StatusCode::too_deep);
  CHECK(from_json(repeat(R"({"x":)", million), skip).code == StatusCode::too_deep);
  CHECK(from_json(R"({"x":)" + repeat("[", million), skip).code == StatusCode::too_deep);
}

TEST_CASE("megabytes of empty children meet the default memory limit") {
  // The arena's last block may be a quarter larger than it had to be.
  const auto check = [](const Outcome<Graph>& outcome, const std::string& input) {
    CHECK(outcome.code == StatusCode::memory_limit);
    CHECK(outcome.heap <= (64 * mebibyte + 64 * input.size()) / 4 * 5);
  };
  const std::string in_a_row = repeat(payload_field(12, ""), 2 * million);
  check(from_binary(in_a_row), in_a_row);
  const std::string in_families =
      repeat(payload_field(12, repeat(payload_field(12, ""), 100)), 10000);
  check(from_binary(in_families), in_families);
  const std::string text = "children:[" + repeat("{},", million) + "{}]";
  check(from_text(text), text);
  const std::string json = R"({"children":[)" + repeat("{},", million) + "{}]}";
  check(from_json(json), json);
}

TEST_CASE("a length that claims 2 GiB takes no memory") {
  DecodeOptions copying;
  copying.copy_strings = true;
  // A string, a list of strings, a list of messages, a submessage, a map and an unknown field.
  for (const std::uint32_t number : {1U, 10U, 12U, 15U, 16U, 99U}) {
    INFO(number);
    const auto largest = from_binary(payload_header(number, max_message_size) + "abc", copying);
    CHECK(largest.code == StatusCode::truncated);
    CHECK(largest.heap <= 4096);
    CHECK(from_binary(payload_header(number, 0x80000000) + "abc").code == StatusCode::too_large);
    CHECK(from_binary(payload_header(number, 0xFFFFFFFF) + "abc").code == StatusCode::too_large);
  }
  for (const std::uint32_t packed : {2U, 3U}) {
    const auto outcome =
        from_binary(payload_field(15, payload_header(packed, max_message_size - 7) + "abc"));
    CHECK(outcome.code == StatusCode::malformed);
    CHECK(outcome.heap <= 4096);
  }
}

TEST_CASE("a length that claims 2 GiB takes 16 MiB at most from a source, whose end is not known") {
  const std::string frame = varint_bytes(max_message_size) + repeat("a", 1000);
  const Outcome<Graph> delimited([&](Graph& graph, Arena& arena) {
    DelimitedReader reader(Trickle{frame, SIZE_MAX});
    reader.next(graph, arena);
    return reader.status();
  });
  CHECK(delimited.code == StatusCode::truncated);
  CHECK(delimited.heap <= 17 * mebibyte);

  const std::string element = payload_header(12, max_message_size - 16) + repeat("a", 1000);
  const Outcome<Graph> scanned([&](Graph& /*graph*/, Arena& arena) {
    std::uint8_t buffer[64];
    return scan<FieldPath<&Graph::children>>(Trickle{element, SIZE_MAX},
                                             buffer,
                                             arena,
                                             [](const Graph& /*child*/) {});
  });
  CHECK(scanned.code == StatusCode::truncated);
  CHECK(scanned.heap <= 17 * mebibyte);
}

}  // namespace
}  // namespace profwire::test
