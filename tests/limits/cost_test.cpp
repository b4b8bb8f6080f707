// That cost grows with the input and no faster. Work is counted in basic blocks, which no load on
// the machine can change. Copying is counted by the arena, since every copy goes to new memory.
#include <cmath>
#include <string>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "limits/machine.hpp"
#include "limits/recursions.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

using Graph = tfprof::GraphNodeProto;

struct Cost {
  double blocks;
  double memory;
};

// Of reading the bytes, and then of all that can be done with the message.
template <class Message>
Cost cost_of(const std::string& bytes) {
  GrowingArena arena;
  Message message;
  Message copy;
  std::string output;
  EncodeOptions sorted;
  sorted.sort_maps = true;
  const std::uint64_t blocks = count_blocks([&] {
    CHECK(decode(bytes, message, arena).ok());
    CHECK(clone(message, copy, arena).ok());
    CHECK((message == copy));
    CHECK(encode_to(message, output, sorted).ok());
  });
  return {static_cast<double>(blocks), static_cast<double>(arena.used())};
}

constexpr std::size_t few = 500;
constexpr std::size_t many = 10 * few;
constexpr double linear = 10;
const double n_log_n = linear * std::log2(many) / std::log2(few);

// piece(i, count) gives the input's ith part. Quadratic cost would grow by 100.
template <class Message = Graph, class Piece>
void check_growth(double expected, Piece piece) {
  const auto cost_at = [&](std::size_t count) {
    std::string bytes;
    for (std::size_t i = 0; i < count; ++i) bytes += piece(i, count);
    return cost_of<Message>(bytes);
  };
  const Cost less = cost_at(few);
  const Cost more = cost_at(many);
  REQUIRE(less.blocks > few);
  CHECK(more.blocks <= 1.15 * expected * less.blocks);
  // A list that doubles may just have done so.
  CHECK(more.memory <= 2 * linear * less.memory);
}

void check_linear(const std::string& piece) {
  check_growth(linear, [&](std::size_t /*i*/, std::size_t /*count*/) { return piece; });
}

std::string shape_entry(std::uint64_t key) { return payload_field(16, number_field(1, key)); }

TEST_CASE("interleaved lists cost linear time and memory") {
  check_linear(payload_field(12, "") + payload_field(11, "") + payload_field(10, "cpu"));
}

TEST_CASE("a submessage in many parts costs linear time and memory") {
  const std::string packed_and_not = payload_field(3, "\x01\x02") + number_field(3, 3);
  check_linear(payload_field(15, packed_and_not + payload_field(4, "text") + number_field(99, 1)));
}

TEST_CASE("many unknown fields cost linear time and memory") {
  check_linear(number_field(99, 1));
  check_linear(number_field(99, 1) + number_field(2, 1));
  check_linear(nested_groups(3));
}

TEST_CASE("a map costs n log n, whatever its keys") {
  using Index = std::size_t;
  check_growth(n_log_n, [](Index i, Index /*count*/) { return shape_entry(i); });
  check_growth(n_log_n, [](Index i, Index count) { return shape_entry(count - i); });
  // From both ends inwards, which unbalances a plain search tree in both directions.
  check_growth(n_log_n,
               [](Index i, Index count) { return shape_entry(i % 2 ? i : 2 * count - i); });
  // The same low bits, which collide in a hash table.
  check_growth(n_log_n, [](Index i, Index /*count*/) { return shape_entry(i << 16U); });
  // Each key twice, and one key throughout.
  check_growth(n_log_n, [](Index i, Index count) { return shape_entry(i % (count / 2)); });
  check_linear(shape_entry(7));
  // One entry at a time, so that the map must grow as it is read.
  check_growth(n_log_n,
               [](Index i, Index /*count*/) { return shape_entry(i) + number_field(2, 1); });
  check_growth<tfprof::AdviceProto>(n_log_n, [](Index i, Index /*count*/) {
    return payload_field(1, payload_field(1, "a/long/common/prefix/" + std::to_string(i)));
  });
}

TEST_CASE("a tree that is built from its leaves up costs linear time") {
  const auto blocks_to_build = [](std::size_t depth) {
    Document<Graph> tree;
    return static_cast<double>(count_blocks([&] {
      for (std::size_t level = 0; level != depth; ++level) {
        Graph parent;
        parent.children.add(tree.arena(), std::move(*tree));
        *tree = std::move(parent);
      }
    }));
  };
  CHECK(blocks_to_build(many) <= 1.15 * linear * blocks_to_build(few));
}

TEST_CASE("the work to refuse an input does not grow with what lies past the limit") {
  const auto blocks_to_refuse = [](const std::string& bytes) {
    GrowingArena arena;
    Graph graph;
    return count_blocks([&] { CHECK(decode(bytes, graph, arena).code() == StatusCode::too_deep); });
  };
  CHECK(blocks_to_refuse(graph_children().binary(200000)) <=
        2 * blocks_to_refuse(graph_children().binary(20000)));
  CHECK(blocks_to_refuse(nested_groups(200000)) <= 2 * blocks_to_refuse(nested_groups(20000)));
}

}  // namespace
}  // namespace profwire::test
