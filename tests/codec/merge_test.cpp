// Equality, and where copies live. What merge does with each kind of field is held against
// MergeFrom in the differential tests.
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "support/bytes.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/schemas.hpp"

namespace profwire::test {
namespace {

using Tree = tfprof::GraphNodeProto;

template <class Message>
bool are_equal(const char* a, const char* b) {
  return *document_from_hex<Message>(a) == *document_from_hex<Message>(b);
}

TEST_CASE("equality sees presence, float bits and unknown fields, but not a map's order") {
  using Stat = tflite_profiling::OpProfilingStat;
  CHECK(!are_equal<Stat>("0800", "-"));
  CHECK(!are_equal<Stat>("2500000080", "2500000000"));
  CHECK(are_equal<Stat>("250100c07f", "250100c07f"));
  CHECK(!are_equal<Stat>("7801", "7802"));
  CHECK(!are_equal<Tree>("7a00", "-"));
  CHECK(!are_equal<Tree>("6200", "6200 6200"));
  CHECK(!are_equal<Tree>("6202 1001", "6202 1002"));
  CHECK(are_equal<Tree>("8201020801 8201020802", "8201020802 8201020801"));
  CHECK(!are_equal<Tree>("8201020801", "8201020802"));
  CHECK(!are_equal<Tree>("8201020801", "820106 0801 12021801"));
  CHECK(!are_equal<tf::AttrValue>("1800", "2800"));
}

TEST_CASE("merge overwrites scalars, appends lists and replaces a map's entries") {
  auto into = document_from_hex<Tree>("0a0161 1001 520178 820106 0801 12021801 2801");
  const auto from = document_from_hex<Tree>("1002 520179 820104 0801 1200 2802");
  REQUIRE(merge(*from, *into, into.arena()).ok());
  CHECK(encoded_hex(*into) == squeezed("0a0161 1002 520178 520179 820104 0801 1200 2801 2802"));
}

TEST_CASE("a message can be merged into itself, and cloned over its own parent or child") {
  auto tree = document_from_hex<Tree>("0a0161 62030a0162 8201020801 2801");
  REQUIRE(merge(*tree, *tree, tree.arena()).ok());
  CHECK(encoded_hex(*tree) == squeezed("0a0161 62030a0162 62030a0162 82010408011200 2801 2801"));

  tree = document_from_hex<Tree>("0a0161 62030a0162");
  REQUIRE(clone(*tree, tree->children[0], tree.arena()).ok());
  CHECK(encoded_hex(*tree) == squeezed("0a0161 6208 0a0161 62030a0162"));
  REQUIRE(clone(tree->children[0].children[0], *tree, tree.arena()).ok());
  CHECK(encoded_hex(*tree) == "0a0162");
}

TEST_CASE("a clone keeps nothing of its source, and a failed one changes nothing") {
  const std::string original = read_bytes(data_path("tensorflow/tiny.profile.pb"));
  std::string bytes = original;
  GrowingArena source_arena;
  tfprof::ProfileProto source;
  REQUIRE(decode(bytes, source, source_arena).ok());

  FixedArena<4096> cramped;
  tfprof::ProfileProto untouched;
  untouched.has_trace = true;
  CHECK(clone(source, untouched, cramped).code() == StatusCode::out_of_memory);
  CHECK((encoded_hex(untouched) == "1001" && cramped.used() == 0));

  Document<tfprof::ProfileProto> copy;
  REQUIRE(clone(source, *copy, copy.arena()).ok());
  bytes.assign(bytes.size(), '#');
  source_arena = GrowingArena();
  CHECK((encoded_hex(*copy) == to_hex(original)));
}

TEST_CASE("clear empties every kind of field") {
  auto tree = document_from_hex<Tree>("0a0161 1001 6200 7a00 820100 2801");
  clear(*tree);
  CHECK(encoded_hex(*tree).empty());
}

}  // namespace
}  // namespace profwire::test
