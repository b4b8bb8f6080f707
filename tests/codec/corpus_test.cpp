// Real producers' files, and wire edge cases with libprotobuf's results.
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/schemas.hpp"

namespace profwire::test {
namespace {

template <class Message>
void check_round_trip(const CorpusFile& file) {
  const std::string bytes = read_bytes(file.path);
  Document<Message> document;
  REQUIRE(document.load(file.path).ok());
  CHECK(*encoded_size(*document) == bytes.size());

  std::string roomy(bytes.size() + 100, '?');
  REQUIRE(*encode(*document, roomy) == bytes.size());
  CHECK(roomy.compare(0, bytes.size(), bytes) == 0);

  Document<Message> copy;
  REQUIRE(clone(*document, *copy, copy.arena()).ok());
  CHECK((*copy == *document));
  document.clear();
  std::string exact;
  REQUIRE(encode_to(*copy, exact).ok());
  CHECK((exact == bytes));

  DecodeOptions options;
  options.max_depth = file.depth;
  CHECK(document.decode(bytes, options).ok());
  if (options.max_depth-- != 0) {
    CHECK(document.decode(bytes, options).code() == StatusCode::too_deep);
  }
}

void check_round_trips(const std::vector<CorpusFile>& files) {
  REQUIRE(!files.empty());
  for (const CorpusFile& file : files) {
    INFO(file.name);
    CHECK(RootTypes::with(file.type,
                          [&](auto type) { check_round_trip<MessageOf<decltype(type)>>(file); }));
  }
}

template <class Message>
std::string rewritten(const std::string& input) {
  Document<Message> document;
  if (!document.decode(input).ok()) return "reject";
  EncodeOptions options;
  options.sort_maps = true;
  std::string output;
  if (!encode_to(*document, output, options).ok()) return "accepted but not written";
  return output.empty() ? "-" : to_hex(output);
}

TEST_CASE("the sample files come back byte for byte, at the manifest's depth") {
  check_round_trips(sample_files());
}

TEST_CASE("the shared corpus comes back byte for byte, at the manifest's depth" *
          NEEDS_SHARED_DIR) {
  check_round_trips(shared_files());
}

TEST_CASE("each wire edge case gives libprotobuf's result") {
  for (const auto& row : read_table(data_path("wire.tsv"))) {
    INFO(row.at(0));
    std::string result = "no such type";
    AllTypes::with(row.at(1), [&](auto type) {
      result = rewritten<MessageOf<decltype(type)>>(from_hex(row.at(2)));
    });
    CHECK(result == row.at(3));
  }
}

}  // namespace
}  // namespace profwire::test
