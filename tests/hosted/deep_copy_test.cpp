// Copying a Document, and moving a message into one.
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/fuzzing/random_message.hpp>
#include <profwire/schemas/tf/attr_value.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "support/bytes.hpp"
#include "support/every_feature.hpp"
#include "support/files.hpp"

namespace profwire::test {
namespace {

using GraphNode = tfprof::GraphNodeProto;

// Shows whether anything still points into the arena, as freeing it might not.
void overwrite(GrowingArena& arena) {
  while (arena.used() != 0) {
    arena.rewind(arena.used() - Arena::alignment);
    const std::size_t mark = arena.used();
    detail::zero_bytes(arena.allocate(Arena::alignment), Arena::alignment);
    arena.rewind(mark);
  }
}

// All of it lies in the arena, for overwrite() to reach.
template <class Message>
Document<Message> decoded_into_arena(const std::string& bytes) {
  DecodeOptions options;
  options.copy_strings = true;
  return decoded<Message>(bytes, options);
}

TEST_CASE("a copied document needs nothing of the original, and its maps can be searched") {
  const std::string bytes = read_bytes(data_path("tensorflow/tiny.profile.pb"));
  auto original = decoded_into_arena<tfprof::ProfileProto>(bytes);
  Document<tfprof::ProfileProto> copy = original;
  CHECK(encoded(*original) == bytes);
  overwrite(original.arena());
  CHECK(encoded(*copy) == bytes);
  for (const auto& entry : copy->nodes) CHECK(copy->nodes.get(entry.key) == &entry.value);

  original = copy;
  original = *&original;
  overwrite(copy.arena());
  CHECK(encoded(*original) == bytes);
}

TEST_CASE("every kind of field survives its document, in a copy and through add, insert and set") {
  using every3::Everything;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Document<Everything> random;
    REQUIRE(fuzzing::random_message(random, 2000, seed).ok());
    const std::string unknown_field = from_hex("f8ff7f01");
    const std::string bytes = encoded(*random) + (seed % 2 == 0 ? unknown_field : "");
    Document<Everything> sources[4];
    for (auto& source : sources) source = decoded_into_arena<Everything>(bytes);

    GrowingArena arena;
    Repeated<Everything> list;
    Map<std::int32_t, Everything> map;
    const Document<Everything> copy = sources[0];
    list.add(arena, std::move(*sources[1]));
    list.insert(arena, list.begin(), std::move(*sources[2]));
    map.set(arena, 1, std::move(*sources[3]));
    for (auto& source : sources) overwrite(source.arena());
    CHECK(encoded(*copy) == bytes);
    CHECK(encoded(list[0]) == bytes);
    CHECK(encoded(list[1]) == bytes);
    CHECK(encoded(*map.get(1)) == bytes);
  }
}

TEST_CASE("a document's message takes its strings along, however the document was filled") {
  const std::string bytes = from_hex("0a0161");
  Document<GraphNode> sources[4];
  sources[0] = decoded<GraphNode>(bytes);
  sources[1] = sources[0];
  REQUIRE(sources[2].copy_from(*sources[0]).ok());
  sources[3]->name = sources[3].arena().copy("a");
  Document<GraphNode> into;
  for (auto& source : sources) {
    CHECK(source->unknown_fields.empty());
    const char* const name = source->name.data();
    GraphNode on_the_way = std::move(*source);
    CHECK(into->children.add(into.arena(), std::move(on_the_way)).name.data() != name);
    source.clear();
  }
  CHECK(encoded_hex(*into) == squeezed("6203 0a0161 6203 0a0161 6203 0a0161 6203 0a0161"));
}

TEST_CASE("a document that is filled and moved from again and again gives up each name") {
  Document<GraphNode> into;
  Document<GraphNode> from;
  const auto model = decoded<GraphNode>(from_hex("0a0161"));
  for (int round = 0; round != 4; ++round) {
    if (round == 2) clear(*from);
    if (round == 3) REQUIRE(clone(*model, *from, from.arena()).ok());
    if (round != 3) from->name = from.arena().copy("a");
    const char* const name = from->name.data();
    CHECK(into->children.add(into.arena(), std::move(*from)).name.data() != name);
  }
  from.clear();
  CHECK(encoded_hex(*into) == squeezed("6203 0a0161 6203 0a0161 6203 0a0161 6203 0a0161"));
}

TEST_CASE("unknown fields that are merged into one document do not show in another") {
  Document<GraphNode> one;
  const Document<GraphNode> another;
  REQUIRE(one.merge_from(*decoded<GraphNode>(from_hex("f8ff7f01"))).ok());
  CHECK(encoded_hex(*one) == "f8ff7f01");
  CHECK(encoded(*another).empty());
}

TEST_CASE("a move within a document copies nothing, also after the document has moved") {
  Document<GraphNode> document;
  document = decoded<GraphNode>(read_bytes(data_path("tensorflow/cnn.graph.pb")));
  auto& children = document->children;
  REQUIRE(children.reserve(document.arena(), children.size() + 1));
  REQUIRE(!children[0].name.empty());
  const std::size_t used = document.arena().used();
  children.add(document.arena(), std::move(children[0]));
  CHECK(document.arena().used() == used);
}

TEST_CASE("a tree that is built from its leaves up takes linear room, and any depth is copied") {
  constexpr std::size_t depth = 100000;
  Document<GraphNode> tree;
  for (std::size_t level = 0; level < depth; ++level) {
    GraphNode parent;
    parent.name = "node";
    parent.children.add(tree.arena(), std::move(*tree));
    *tree = std::move(parent);
  }
  CHECK(tree.arena().used() <= depth * (sizeof(GraphNode) + 2 * Arena::alignment));

  const Document<GraphNode> copy = tree;
  tree.clear();
  std::size_t levels = 0;
  for (const GraphNode* node = &*copy; node->name == "node"; node = node->children.data()) ++levels;
  CHECK(levels == depth);
}

TEST_CASE("add leaves what is borrowed borrowed, so that later writes to it show") {
  std::int32_t values[] = {1, 2};
  tf::TensorShapeProto shape;
  const std::string content = "content";
  const auto borrowing = [&] {
    tf::TensorProto tensor;
    tensor.int_val = borrow(values);
    tensor.tensor_shape = borrow(shape);
    tensor.tensor_content = borrow(content);
    return tensor;
  };
  GrowingArena growing;
  const tf::TensorProto& grown = Repeated<tf::TensorProto>().add(growing, borrowing());
  CHECK(grown.int_val.data() == values);
  CHECK((grown.tensor_shape.get() == &shape && grown.tensor_content.data() == content.data()));

  constexpr std::size_t units = (sizeof(tf::TensorProto) - 1) / Arena::alignment + 1;
  FixedArena<units * Arena::alignment> exact;
  const tf::TensorProto* const added = Repeated<tf::TensorProto>().add(exact, borrowing());
  REQUIRE(added != nullptr);
  CHECK((added->tensor_shape.get() == &shape && added->tensor_content.data() == content.data()));

  Document<tf::TensorProto> document;
  *document = borrowing();
  const Document<tf::TensorProto> copy = document;
  values[0] = 9;
  CHECK(copy->int_val[0] == 1);
}

TEST_CASE("a message that holds itself can be added, and is then too deep to encode") {
  Document<every3::Branch> loop;
  every3::Branch twice[2];
  twice[0].branches = borrow(twice);
  twice[1].branches = borrow(twice);
  loop->branches.add(loop.arena()).branches = borrow(twice);
  GrowingArena arena;
  EncodeOptions options;
  options.max_depth = 200;
  const auto& added = Repeated<every3::Branch>().add(arena, std::move(*loop));
  CHECK(encoded_size(added, options).status().code() == StatusCode::too_deep);
}

TEST_CASE("storage that is borrowed twice is not taken for a message that holds itself") {
  GraphNode nodes[2];
  nodes[0].name = "a";
  nodes[1].children = borrow(nodes, 1);
  Document<GraphNode> document;
  document->children = borrow(nodes);
  CHECK(encoded_hex(*Document<GraphNode>(document)) == squeezed("6203 0a0161 6205 6203 0a0161"));
}

}  // namespace
}  // namespace profwire::test
