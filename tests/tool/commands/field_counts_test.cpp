// Counting a decoded message must agree with reading its encoding.
#include "tool/read/messages/field_counts.hpp"

#include <doctest/doctest.h>

#include <random>
#include <string>

#include <profwire/hosted/growing_arena.hpp>

#include "formats/diagnose/locate.hpp"
#include "formats/diagnose/wire_stats.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "tool/common/type_names.hpp"
#include "tool/write/write_message.hpp"

namespace profwire::test {
namespace {

// Returns the number of unknown fields, or 0 if the bytes do not decode.
std::size_t check_counts_against_encoding(const tool::KnownType& type, const std::string& bytes) {
  const detail::MessageDescriptor& descriptor = type.descriptor();
  GrowingArena arena;
  DecodeOptions options;
  options.allow_partial = true;
  void* const message = descriptor.create(arena);
  if (!type.decode(bytes, message, arena, options).ok()) return 0;
  std::string encoded;
  REQUIRE(type.encode(message, encoded, tool::unchecked_encoding()).ok());

  const auto stats = detail::diagnose::wire_stats_of(encoded, descriptor, UINT32_MAX);
  const tool::FieldCounts counts = tool::count_fields(descriptor, {message});
  REQUIRE(counts.depth == stats.depth);
  REQUIRE(counts.fields == stats.known + stats.not_text);
  REQUIRE(counts.unknown_fields == stats.unknown());
  REQUIRE(
      counts.first_unknown ==
      detail::diagnose::path_at(encoded, descriptor, stats.first_unknown.value_or(encoded.size())));
  return counts.unknown_fields;
}

TEST_CASE("field counts match the encoding of each wire vector") {
  for (const std::vector<std::string>& row : read_table(data_path("wire.tsv"))) {
    INFO(row[0]);
    check_counts_against_encoding(*tool::find_type(row[1]), from_hex(row[2]));
  }
}

TEST_CASE("field counts match the encoding of each sample, also with one byte changed") {
  std::mt19937 random(1);
  std::size_t unknown_fields = 0;
  for (const CorpusFile& file : sample_files()) {
    INFO(file.name);
    const tool::KnownType& type = *tool::find_type(file.type);
    const std::string whole = read_bytes(file.path);
    check_counts_against_encoding(type, whole);
    if (whole.size() > 5000) continue;
    for (int round = 0; round != 200; ++round) {
      std::string bytes = whole;
      const std::size_t at = random() % bytes.size();
      bytes[at] = static_cast<char>(random());
      unknown_fields += check_counts_against_encoding(type, bytes);
    }
  }
  CHECK(unknown_fields > 100);
}

}  // namespace
}  // namespace profwire::test
