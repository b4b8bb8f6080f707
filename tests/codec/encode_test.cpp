#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "support/bytes.hpp"
#include "support/hex.hpp"
#include "support/schemas.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

TEST_CASE("varints of every length come out right, with room to spare and with none") {
  for (unsigned bit = 0; bit < 64; ++bit) {
    const std::uint64_t power = std::uint64_t{1} << bit;
    for (const std::uint64_t value :
         {power, power + (power - 1), power | (0x5A5A5A5A5A5A5A5A & (power - 1))}) {
      INFO(value);
      tfprof::Memory memory;
      memory.bytes = static_cast<std::int64_t>(value);
      memory.ptr = value;
      const std::string expected = to_hex(number_field(1, value) + number_field(2, value));
      CHECK(encoded_hex(memory) == expected);
      std::string roomy(200, '\0');
      roomy.resize(*encode(memory, roomy));
      CHECK(to_hex(roomy) == expected);
      CHECK((*document_from_hex<tfprof::Memory>(expected) == memory));
    }
  }
}

TEST_CASE("a proto3 string that is not UTF-8 is not written, since no one could read it back") {
  for (const std::size_t size : {std::size_t{1}, std::size_t{20}, std::size_t{200}}) {
    const std::string name = std::string(size - 1, 'a') + '\xFF';
    tfprof::GraphNodeProto node;
    node.name = borrow(name);
    std::string room(1000, '\0');
    CHECK(encode(node, room).status().code() == StatusCode::invalid_utf8);
    CHECK(encoded_size(node).status().field_number() == 1);
  }
}

TEST_CASE("a message that holds itself is too deep for every operation, at once") {
  tfprof::GraphNodeProto nodes[2];
  nodes[0].children = borrow(nodes);
  nodes[1].children = borrow(nodes);
  EncodeOptions options;
  options.max_depth = 200;
  const WalkOptions walk{200};
  std::string room(100000, '\0');
  CHECK(encode(nodes[0], room, options).status().code() == StatusCode::too_deep);
  CHECK(encoded_size(nodes[0], options).status().code() == StatusCode::too_deep);
  CHECK(check_required(nodes[0], walk).code() == StatusCode::too_deep);
  const Equality same = equal(nodes[0], nodes[1], walk);
  CHECK((!same && same.status().code() == StatusCode::too_deep));
  Document<tfprof::GraphNodeProto> copy;
  CHECK(clone(nodes[0], *copy, copy.arena(), walk).code() == StatusCode::too_deep);
}

TEST_CASE("writing and reading count depth alike") {
  int graphs = 0;
  for (const CorpusFile& file : sample_files()) {
    if (file.type != "tensorflow.tfprof.GraphNodeProto") continue;
    ++graphs;
    INFO(file.name);
    Document<tfprof::GraphNodeProto> document;
    Document<tfprof::GraphNodeProto> copy;
    REQUIRE(document.load(file.path).ok());
    for (const std::uint32_t depth : {file.depth - 1, file.depth}) {
      EncodeOptions options;
      options.max_depth = depth;
      const bool fits = depth == file.depth;
      CHECK(encoded_size(*document, options).ok() == fits);
      CHECK(equal(*document, *document, {depth}) == fits);
      CHECK(clone(*document, *copy, copy.arena(), {depth}).ok() == fits);
    }
  }
  CHECK(graphs != 0);
}

TEST_CASE("a message of 2 GiB is too large, and one byte less is not") {
  // A tag, a length of three bytes and the text make 2^20 bytes an element.
  const std::string text((1U << 20U) - 4, 'x');
  std::vector<Str> types(2048, borrow(text));
  tfprof_legacy::OpLogEntry entry;
  entry.types = borrow(types);
  CHECK(encoded_size(entry).status().code() == StatusCode::too_large);
  types[0] = borrow(text.data(), text.size() - 1);
  CHECK(*encoded_size(entry) == max_message_size);
}

TEST_CASE("a string of over 4 GiB is too large, and is not taken for a short one" *
          doctest::skip(SIZE_MAX == UINT32_MAX)) {
  // Nothing reads the text of a proto2 string to measure it.
  tfprof_legacy::OpLogEntry entry;
  entry.name = borrow("x", static_cast<std::size_t>((std::uint64_t{1} << 32U) + 1));
  CHECK(encoded_size(entry).status().code() == StatusCode::too_large);
}

TEST_CASE("maps are written in their own order unless they are to be sorted") {
  Document<tfprof::ProfileNode> node;
  std::string added;
  std::string sorted;
  for (std::int32_t key = 20; key > 0; --key) {
    node->inputs.set(node.arena(), key, 0);
    const std::string entry =
        "1204" + to_hex(number_field(1, static_cast<std::uint64_t>(key))) + "1000";
    added += entry;
    sorted.insert(0, entry);
  }
  EncodeOptions options;
  options.sort_maps = true;
  CHECK(encoded_hex(*node) == added);
  CHECK(encoded_hex(*node, options) == sorted);
}

}  // namespace
}  // namespace profwire::test
