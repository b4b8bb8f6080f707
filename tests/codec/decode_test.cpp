// What decode reports and how it treats memory. What it accepts is held against libprotobuf in
// corpus_test.cpp and in the differential tests.
#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "support/bytes.hpp"
#include "support/every_feature.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/schemas.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

using Benchmark = tflite_profiling::BenchmarkProfilingData;
using Node = tfprof::GraphNodeProto;

template <class Message>
void check_fault(const char* hex, StatusCode code, std::size_t offset, std::uint32_t number,
                 const DecodeOptions& options = {}) {
  INFO(std::string(hex));
  const std::string bytes = from_hex(hex);
  GrowingArena arena;
  Message message;
  const Status status = decode(bytes, message, arena, options);
  CHECK(status.code() == code);
  CHECK(status.offset() == offset);
  CHECK(status.field_number() == number);
  CHECK((message == Message()));
  CHECK(arena.used() == 0);
}

TEST_CASE("cut-off input is truncated, at the start of the field that is cut") {
  check_fault<Benchmark>("0a0161 1a05 0a03", StatusCode::truncated, 3, 3);
  check_fault<Benchmark>("0a0161 1a", StatusCode::truncated, 3, 3);
  check_fault<Benchmark>("0a0161 80", StatusCode::truncated, 3, 0);
  check_fault<Benchmark>("0a0161 7b0801", StatusCode::truncated, 3, 15);
  check_fault<Node>("6200 6200 6201", StatusCode::truncated, 4, 12);
  check_fault<Node>("1001 8801", StatusCode::truncated, 2, 17);
}

TEST_CASE("a field that crosses its parent's end is malformed, even at the end of the input") {
  check_fault<Benchmark>("1a04 0a02 0a05", StatusCode::malformed, 4, 1);
  check_fault<Benchmark>("1a06 0affffffff0f", StatusCode::malformed, 2, 1);
  check_fault<Node>("820102 0880", StatusCode::malformed, 3, 1);
  check_fault<tfprof::Tuple>("0801 0a020180", StatusCode::malformed, 2, 1);
}

TEST_CASE("a fault behind a padded tag is placed at the tag's first byte") {
  check_fault<Node>("1001 8a8000 01ff", StatusCode::invalid_utf8, 2, 1);
}

TEST_CASE("invalid UTF-8 is placed at its own string") {
  check_fault<Node>("520161 5201ff 520162", StatusCode::invalid_utf8, 3, 10);
  check_fault<Node>("6200 6203 0a01ff", StatusCode::invalid_utf8, 4, 1);
}

TEST_CASE("a length of 2 GiB is too large") {
  check_fault<Benchmark>("0a00 1a8080808008", StatusCode::too_large, 2, 3);
}

TEST_CASE("submessages, map entries and unknown groups each count as a level") {
  DecodeOptions options;
  options.max_depth = 1;
  check_fault<Node>("6200 6202 6200", StatusCode::too_deep, 4, 12, options);
  check_fault<Node>("820102 1200", StatusCode::too_deep, 3, 2, options);
  check_fault<Node>("6203 820100", StatusCode::too_deep, 2, 16, options);
  check_fault<Node>("6202 2b2c", StatusCode::too_deep, 2, 5, options);
  CHECK(encoded_hex(*document_from_hex<Node>("6200 2b2c", options)) == "62002b2c");
}

TEST_CASE("a missing required field is named with the message that lacks it") {
  using prof_dag::ProfDAGProtos;
  const char* const hex = "0a0c 0a00 1500000000 1d00000000  0a07 0a00 1500000000";
  check_fault<ProfDAGProtos>(hex, StatusCode::missing_required, 16, 3);

  DecodeOptions lenient;
  lenient.allow_partial = true;
  const auto partial = document_from_hex<ProfDAGProtos>(hex, lenient);
  CHECK(check_required(*partial).field_number() == 3);
  CHECK(encoded_size(*partial).status().code() == StatusCode::missing_required);
  std::string room(100, '\0');
  CHECK(encode(*partial, room).status().field_number() == 3);
  EncodeOptions as_it_is;
  as_it_is.allow_partial = true;
  CHECK(encoded_hex(*partial, as_it_is) == squeezed(hex));
}

TEST_CASE("the memory limit and a full arena are different statuses") {
  DecodeOptions options;
  options.max_memory = 2 * sizeof(Node);
  check_fault<Node>("0a00 6200 6200 6200", StatusCode::memory_limit, 2, 12, options);
  auto document = document_from_hex<Node>("6200 6200", options);
  CHECK(document->children.add(document.arena()).name.empty());  // the limit ends with the call

  const std::string bytes = from_hex("6200 6200");
  FixedArena<sizeof(Node)> arena;
  Node node;
  CHECK(decode(bytes, node, arena).code() == StatusCode::out_of_memory);
}

TEST_CASE("an arena that runs out in a map's entry is not taken for a group that is too deep") {
  // The group is as deep as it may be. The entry's value is not in its closed enum.
  const std::string group = nested_groups(1);
  const std::string bytes =
      group + payload_field(51, number_field(2, 7) + number_field(9, 1 << 20));
  DecodeOptions options;
  options.max_depth = 1;
  Status last_failure;
  for (std::size_t size = 0;; size += Arena::alignment) {
    std::vector<char> memory(size);
    Arena arena(memory.data(), size);
    every2::Everything message;
    const Status status = decode(bytes, message, arena, options);
    if (status.ok()) break;
    REQUIRE(status.code() == StatusCode::out_of_memory);
    last_failure = status;
  }
  CHECK(last_failure.offset() == group.size());
  CHECK(last_failure.field_number() == 51);
}

TEST_CASE("strings point into the input unless they are to be copied") {
  std::string bytes = from_hex("0a026869");
  GrowingArena arena;
  Benchmark in_place;
  Benchmark copied;
  DecodeOptions options;
  options.copy_strings = true;
  REQUIRE(decode(bytes, in_place, arena).ok());
  REQUIRE(decode(bytes, copied, arena, options).ok());
  bytes[2] = 'H';
  CHECK(in_place.model_name == "Hi");
  CHECK(copied.model_name == "hi");
  CHECK(document_from_hex<Benchmark>("0a00", options)->model_name == "");
}

TEST_CASE("decoding replaces what the message held, and never writes to storage that it borrowed") {
  Node lent[1];
  lent[0].name = "lent";
  Node node;
  node.exec_micros = 5;
  node.children = borrow(lent);
  node.children.clear();
  const std::string bytes = from_hex("6203 0a0178");
  GrowingArena arena;
  REQUIRE(decode(bytes, node, arena).ok());
  CHECK(node.exec_micros == 0);
  CHECK(lent[0].name == "lent");
}

TEST_CASE("input and output may have any alignment and any kind of byte") {
  const std::string bytes = read_bytes(data_path("tensorflow/tiny.profile.pb"));
  for (std::size_t shift = 0; shift < 16; ++shift) {
    std::vector<std::byte> input(shift + bytes.size());
    std::vector<unsigned char> output(shift + bytes.size());
    bytes.copy(reinterpret_cast<char*>(input.data() + shift), bytes.size());
    GrowingArena arena;
    tfprof::ProfileProto profile;
    REQUIRE(decode(Bytes(input.data() + shift, bytes.size()), profile, arena).ok());
    REQUIRE(encode(profile, MutableBytes(output.data() + shift, bytes.size())).ok());
    CHECK((borrow(output.data() + shift, bytes.size()) == bytes));
  }
}

}  // namespace
}  // namespace profwire::test
