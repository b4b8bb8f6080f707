// Copying a Document, and moving a message into one.
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/fuzzing/random_message.hpp>
#include <profwire/schemas/prof_dag.hpp>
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
    Document<Everything> sources[5];
    for (auto& source : sources) source = decoded_into_arena<Everything>(bytes);

    GrowingArena arena;
    Repeated<Everything> list;
    Map<std::int32_t, Everything> map;
    const Document<Everything> copy = sources[0];
    list.add(arena, std::move(*sources[1]));
    list.insert(arena, list.begin(), std::move(*sources[2]));
    map.set(arena, 1, std::move(*sources[3]));
    Arena& any_arena = arena;
    REQUIRE(list.add(any_arena, std::move(*sources[4])) != nullptr);
    for (auto& source : sources) overwrite(source.arena());
    CHECK(encoded(*copy) == bytes);
    for (const Everything& added : list) CHECK(encoded(added) == bytes);
    CHECK(encoded(*map.get(1)) == bytes);
  }
}

TEST_CASE("the parts of a real file survive their document, its input included") {
  const std::string original = read_bytes(data_path("caffe2/lenet.per_op.pb"));
  Document<prof_dag::ProfDAGProtos> all;
  {
    std::string input = original;
    GrowingArena arena;
    prof_dag::ProfDAGProtos one;
    REQUIRE(decode(input, one, arena).ok());
    for (auto& op : one.stats) all->stats.add(all.arena(), std::move(op));
    all->net_name = all.arena().copy(*one.net_name);
    input.assign(input.size(), '#');
    overwrite(arena);
  }
  CHECK(encoded(*all) == original);
}

TEST_CASE("a message that was decoded into the arena itself takes its strings along") {
  using every3::Everything;
  Document<Everything> into;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Document<Everything> random;
    REQUIRE(fuzzing::random_message(random, 2000, seed).ok());
    const std::string original = encoded(*random);
    std::string input = original;
    Everything message;
    REQUIRE(decode(input, message, into.arena()).ok());
    const Everything& added = Repeated<Everything>().add(into.arena(), std::move(message));
    input.assign(input.size(), '#');
    CHECK(encoded(added) == original);
    into.arena().reset();  // the next one lies where this one has been searched
  }
}

TEST_CASE("a list or a map that grew into the arena on the way takes its old elements along") {
  auto from =
      decoded_into_arena<GraphNode>(from_hex("520161 6203 0a0162 820109 0801 1205 1203 120163"));
  Document<GraphNode> into;
  GraphNode node = std::move(*from);
  std::string borrowed = "y";
  node.devices.add(into.arena(), "x");
  node.children.add(into.arena()).name = borrow(borrowed);
  node.input_shapes.ensure(into.arena(), 2);
  const GraphNode& added = into->children.add(into.arena(), std::move(node));
  overwrite(from.arena());
  borrowed = "#";
  CHECK(encoded_hex(added) ==
        squeezed(
            "520161 520178 6203 0a0162 6203 0a0179 820109 0801 1205 1203 120163 820104 0802 1200"));
}

TEST_CASE("an emptied list or map leaves its room behind") {
  Document<GraphNode> from;
  const GraphNode* const room = &from->children.add(from.arena());
  const auto* const entry_room = &from->input_shapes.ensure(from.arena(), 1);
  from->children.clear();
  from->input_shapes.clear();
  Document<GraphNode> into;
  GraphNode& added = into->children.add(into.arena(), std::move(*from));
  CHECK(&added.children.add(into.arena()) != room);
  CHECK(&added.input_shapes.ensure(into.arena(), 1) != entry_room);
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

TEST_CASE("a GrowingArena copies what is borrowed, and a fixed arena leaves it borrowed") {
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
  CHECK(grown.int_val.data() != values);
  CHECK((grown.tensor_shape.get() != &shape && grown.tensor_content.data() != content.data()));
  CHECK((grown == borrowing()));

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

TEST_CASE("borrowed storage can be filled again for each add, also through the same arena") {
  Document<GraphNode> tree;
  GraphNode child[1];
  for (const std::int64_t micros : {1, 2}) {
    child[0].children.clear();
    child[0].children.add(tree.arena()).exec_micros = micros;
    GraphNode parent;
    parent.children = borrow(child);
    tree->children.add(tree.arena(), std::move(parent));
  }
  CHECK(encoded_hex(*tree) == squeezed("6206 6204 6202 1001 6206 6204 6202 1002"));
}

TEST_CASE("a list of plain structs takes them as they are") {
  struct Range {
    int first, last;
  };
  GrowingArena arena;
  CHECK(Repeated<Range>().add(arena, {1, 2}).last == 2);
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

TEST_CASE("a message that holds itself within the arena can be added too") {
  Document<tf::AttrValue> loop;
  tf::NameAttrList& function = loop->value.ensure(loop.arena(), tf::AttrValue::func);
  function.attr.ensure(loop.arena(), "a").value.set(tf::AttrValue::func, borrow(function));
  const auto& added = Repeated<tf::AttrValue>().add(loop.arena(), std::move(*loop));
  CHECK(&added.value.get(tf::AttrValue::func) == &function);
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
