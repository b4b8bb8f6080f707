#include "support/wire_bytes.hpp"
#include "tool/commands/run_tool.hpp"
#include "tool/io/stack.hpp"

namespace profwire::test {
namespace {

using doctest::Contains;

// Far more than the 8 MiB of a main thread can hold, with frames as large as this build's.
constexpr std::size_t very_deep = (std::size_t{400} << 20U) / tool::stack_bytes_per_level;

std::string deep_graph(std::size_t depth) {
  return nested_fields({12}, depth, payload_field(1, "leaf") + number_field(2, 7));
}

TEST_CASE("the default limit is 16,384 levels") {
  CHECK(searchable(output_of("check in", deep_graph(16384))) == Contains("depth 16384"));
  CHECK(error_of("top in", deep_graph(16385)) ==
        Contains("deeper than 16384 levels; raise --max-depth"));
}

TEST_CASE("no command overflows its stack, whatever --max-depth says") {
  const std::string flag = " --max-depth 4294967295";
  const std::string graph = deep_graph(very_deep);
  for (const std::string& bytes :
       {graph, nested_fields({11}, very_deep, payload_field(1, "leaf") + number_field(2, 7))}) {
    CHECK(output_of("convert in --to binary" + flag, bytes) == bytes);
    for (const char* command :
         {"check in", "top in", "diff in -", "export in --to svg", "export in --to pprof"}) {
      CHECK(!output_of(command + flag, bytes).empty());
    }
  }
  // A stream's JSON has no indentation, which would grow with the square of the depth.
  const std::string json = output_of("convert in --delimited --to json" + flag, with_length(graph));
  CHECK(output_of("convert in --to binary --type GraphNodeProto" + flag, json) == graph);

  std::string text;
  for (std::size_t level = 0; level != very_deep; ++level) text += "children{";
  text += "name: 'leaf' exec_micros: 7 # }\n" + std::string(very_deep, '}');
  CHECK(output_of("convert in --to binary --type GraphNodeProto" + flag, text) == graph);
}

TEST_CASE("brackets in strings and comments do not hide how deep text goes") {
  const std::string text =
      "children { name: '}\\'}}' # }}}\n children < name: \">>\" children { children { children {} "
      "} } > }";
  CHECK(searchable(output_of("check in --type GraphNodeProto", text)) == Contains("depth 5"));
}

}  // namespace
}  // namespace profwire::test
