// The text format against the real protoc.
#include <random>
#include <string>

#include <doctest/doctest.h>

#include "formats/text/any_message.hpp"
#include "formats/text/samples.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/programs.hpp"
#include "support/text.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

// Returns the first line that differs, so that a failure does not print two whole files.
std::string first_difference(const std::string& ours, const std::string& theirs) {
  if (ours == theirs) return "none";
  std::size_t at = 0;
  while (ours[at] == theirs[at]) ++at;
  at = at == 0 ? 0 : ours.rfind('\n', at - 1) + 1;
  return "ours: " + ours.substr(at, 200) + "\ntheirs: " + theirs.substr(at, 200);
}

void check_printed_as_protoc(const std::string& type, const std::string& binary) {
  const AnyMessage message = AnyMessage::from_binary(type, binary);
  CHECK(first_difference(message.text(), protoc_decode(type, message.binary())) == "none");
}

void check_both_ways_with_protoc(const std::vector<Sample>& samples) {
  REQUIRE(!samples.empty());
  for (const Sample& sample : samples) {
    INFO(sample.name);
    const AnyMessage message = AnyMessage::from_binary(sample.type, sample.binary);
    const std::string theirs = protoc_decode(sample.type, sample.binary);
    CHECK(first_difference(message.text(), theirs) == "none");
    CHECK((AnyMessage::from(Form::text, sample.type, theirs).binary() == message.binary()));
  }
}

// Field 99, which neither test message has.
std::string unknown_payload(const std::string& payload) { return payload_field(99, payload); }

TEST_CASE("the sample files print as protoc prints them, and its text is read back" *
          NEEDS_PROTOC) {
  check_both_ways_with_protoc(readable_samples(sample_files()));
}

TEST_CASE("the shared corpus prints as protoc prints it, and its text is read back" *
          doctest::skip(!has_protoc() || shared_path("").empty())) {
  check_both_ways_with_protoc(readable_samples(shared_files()));
}

TEST_CASE("every feature prints as protoc prints it, and its text is read back" * NEEDS_PROTOC) {
  check_both_ways_with_protoc(every_feature_samples());
}

TEST_CASE("every byte is escaped as protoc does, at each place in a long string" * NEEDS_PROTOC) {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) {
    for (std::size_t place = 0; place < 8; ++place) {
      bytes += static_cast<char>(byte) + repeat("a", 16);
    }
  }
  check_both_ways_with_protoc({{"bytes", proto2_type, payload_field(9, bytes)}});
}

TEST_CASE("unknown fields of every wire type print as protoc prints them" * NEEDS_PROTOC) {
  const std::string fields = from_hex(
      "9806 00  9806 ffffffffffffffffff01  9806 8000  9906 0100000000000080  9d06 ab000000"
      "9a06 00  9b06 0801 1b 1c 9c06  f8ffffff0f 01"
      "2d 01000000  28 07");  // a known field with another wire type, and with its own
  check_printed_as_protoc(proto3_type, fields);
  check_printed_as_protoc(proto3_type, payload_field(30, fields));
}

TEST_CASE("numbers that a closed enum lacks print as protoc prints them" * NEEDS_PROTOC) {
  check_printed_as_protoc(proto2_type,
                          from_hex("8001 07  8001 feffffff0f  8002 feffffffffffffffff01"
                                   "8002 8780808010  aa02 03 05 06 05"));
}

TEST_CASE("an unknown value is shown as a message exactly when protoc shows one" * NEEDS_PROTOC) {
  std::string fields;
  for (const char* payload : {"0801",
                              "080100",
                              "00",
                              "0c",
                              "0b0c",
                              "0b14",
                              "0b",
                              "0e",
                              "0f",
                              "0a00",
                              "0a01",
                              "8880808010 01",
                              "88808080808080808000 01",
                              "8880808080808080808000 01",
                              "0a 8180808010 61",
                              "0a ffffffff0f",
                              "08 ffffffffffffffffff7f",
                              "08 ffffffffffffffffffff01",
                              "8080808010 01"}) {
    fields += unknown_payload(from_hex(payload));
  }
  // Messages and groups use up the same ten levels.
  for (std::size_t groups = 0; groups <= 12; ++groups) {
    const std::string open = repeat("\x0b", groups);
    const std::string close = repeat("\x0c", groups);
    std::string nested = std::string(open).append("\x08\x01").append(close);
    for (int messages = 1; messages <= 12; ++messages) {
      nested = unknown_payload(nested);
      fields += nested;
      fields += from_hex("9b06").append(open).append(nested).append(close).append(from_hex("9c06"));
    }
  }
  std::mt19937 random(1);
  const std::string likely = from_hex("00 01 02 08 09 0a 0b 0c 0d 12 13 14 80 ff");
  for (int i = 0; i < 5000; ++i) {
    std::string payload(1 + random() % 10, '\0');
    for (char& c : payload) c = likely[random() % likely.size()];
    fields += unknown_payload(payload);
  }
  check_printed_as_protoc(proto3_type, fields);
}

}  // namespace
}  // namespace profwire::test
