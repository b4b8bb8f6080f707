#include "formats/diagnose/wire_stats.hpp"

#include <doctest/doctest.h>

#include <random>
#include <string>

#include <profwire/hosted/growing_arena.hpp>

#include "formats/diagnose/explain.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/wire_bytes.hpp"
#include "tool/common/known_types.hpp"

namespace profwire::test {
namespace {

namespace diagnose = detail::diagnose;

diagnose::WireStats stats_as(const char* type, const std::string& bytes) {
  return diagnose::wire_stats_of({bytes}, tool::find_type(type)->descriptor(), default_max_depth);
}

// Returns whether the decoder refused the bytes.
bool check_against_decoder(const tool::KnownType& type, const std::string& bytes,
                           std::uint32_t max_depth) {
  GrowingArena arena;
  DecodeOptions options;
  options.allow_partial = true;
  options.max_depth = max_depth;
  const Status status = type.decode(bytes, type.descriptor().create(arena), arena, options);
  const diagnose::WireStats stats = diagnose::wire_stats_of({bytes}, type.descriptor(), max_depth);
  INFO(to_hex(bytes));
  REQUIRE(stats.error.has_value() == !status.ok());
  if (status.ok()) return false;
  // The decoder stops at an outer field that is cut off, and at the start of a group.
  REQUIRE(stats.error->offset >= status.offset());
  if (status.code() == StatusCode::invalid_utf8) {
    REQUIRE(stats.error->code == StatusCode::invalid_utf8);
    REQUIRE(stats.error->offset == status.offset());
  }
  REQUIRE(diagnose::explain_fault(bytes, stats, {}).find("byte ") == 0);
  return true;
}

TEST_CASE("wire stats measure the depth that the manifest gives") {
  for (const CorpusFile& file : sample_files()) {
    const diagnose::WireStats stats = stats_as(file.type.c_str(), read_bytes(file.path));
    INFO(file.name);
    CHECK(stats.depth == file.depth);
    CHECK(stats.mismatched() == 0);
    CHECK(!stats.error);
  }
}

TEST_CASE("wire stats sort fields by how they fit") {
  const std::string known = payload_field(1, "op") + payload_field(12, number_field(2, 7));
  const std::string group = from_hex("2b 0801 2b 2c 2c");
  const std::string binary = payload_field(10, "\x08\x01");
  const diagnose::WireStats stats =
      stats_as("GraphNodeProto",
               known + number_field(99, 1) + group + payload_field(2, "x") + binary);
  CHECK(stats.known == 3);
  CHECK(stats.undeclared == 2);
  CHECK(stats.conflicting == 1);
  CHECK(stats.not_text == 1);
  CHECK(stats.known_bytes == known.size());
  CHECK(stats.depth == 2);
  CHECK(stats.first_unknown == known.size());
}

TEST_CASE("wire stats find an error in just the wire vectors that libprotobuf rejects") {
  std::size_t rejected = 0;
  for (const std::vector<std::string>& row : read_table(data_path("wire.tsv"))) {
    INFO(row[0]);
    const tool::KnownType* const type = tool::find_type(row[1]);
    REQUIRE(type != nullptr);
    const bool is_refused = check_against_decoder(*type, from_hex(row[2]), default_max_depth);
    // Wire stats do not check required fields.
    if (is_refused || row[0].find("required") == std::string::npos) {
      CHECK(is_refused == (row[3] == "reject"));
    }
    rejected += is_refused ? 1 : 0;
  }
  CHECK(rejected > 10);
}

TEST_CASE("wire stats find an error exactly where the decoder does, in randomly damaged files") {
  std::mt19937 random(1);
  std::size_t refused = 0;
  std::size_t tried = 0;
  for (const CorpusFile& file : sample_files()) {
    const std::string whole = read_bytes(file.path);
    if (whole.size() > 5000) continue;
    for (int round = 0; round != 400; ++round, ++tried) {
      std::string bytes = whole;
      const std::size_t at = random() % bytes.size();
      switch (random() % 4) {
        case 0: bytes.resize(at); break;
        case 1: bytes.erase(at, 1); break;
        default: bytes[at] = static_cast<char>(random());
      }
      const auto max_depth = static_cast<std::uint32_t>(round % 8 == 0 ? random() % 8 : 100);
      refused += check_against_decoder(*tool::find_type(file.type), bytes, max_depth) ? 1U : 0U;
    }
  }
  CHECK(refused > tried / 4);
  CHECK(refused < tried - tried / 8);
}

}  // namespace
}  // namespace profwire::test
