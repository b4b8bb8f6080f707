// The deliberate differences from libprotobuf that docs/guarantees.md lists, from both sides.
#include <string>

#include <doctest/doctest.h>
#include <every_feature2.pb.h>
#include <every_feature3.pb.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/delimited_message_util.h>

#include "codec/scanning.hpp"
#include "differential/values.hpp"
#include "support/bytes.hpp"
#include "support/every_feature.hpp"
#include "support/hex.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

struct Paint {
  Optional<every3::Color> color;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Paint>) {
  return proto2("acme.v2.Paint", field<1, &Paint::color>("color"));
}

// What each side writes after reading `input`, in hex, or "reject".
template <class Message>
std::string ours_after(const std::string& input) {
  Document<Message> document;
  return document.decode(input).ok() ? to_hex(encoded(*document)) : "reject";
}

template <class Peer>
std::string theirs_after(const std::string& input) {
  Peer peer;
  return peer.ParseFromString(input) ? to_hex(deterministic_bytes(peer)) : "reject";
}

TEST_CASE("unlike libprotobuf, decode goes deeper than 100 levels") {
  const std::string input = nested_fields({2}, 101);
  CHECK(theirs_after<acme::v3::Branch>(input) == "reject");
  CHECK(ours_after<every3::Branch>(input) == to_hex(input));
}

TEST_CASE("unlike libprotobuf, decode refuses a tag that is wider than 32 bits") {
  const std::string input = from_hex("8880808010 01");
  CHECK(theirs_after<acme::v3::Leaf>(input) == "0801");
  CHECK(ours_after<every3::Leaf>(input) == "reject");
}

TEST_CASE("unlike in libprotobuf, unknown fields stay as they came") {
  const std::string padded = from_hex("f800 8100");
  CHECK(theirs_after<acme::v3::Leaf>(padded) == "7801");
  CHECK(ours_after<every3::Leaf>(padded) == to_hex(padded));

  const std::string unlisted_before_key = payload_field(51, from_hex("1007 0801"));
  CHECK(theirs_after<acme::v2::Everything>(unlisted_before_key) == "9a030408011007");
  CHECK(ours_after<every2::Everything>(unlisted_before_key) == to_hex(unlisted_before_key));
}

TEST_CASE("unlike in libprotobuf, a map keeps its wire order") {
  const std::string one = payload_field(1, from_hex("0801 1000"));
  const std::string two = payload_field(1, from_hex("0802 1000"));
  CHECK(theirs_after<acme::v3::Maps>(two + one) == to_hex(one + two));
  CHECK(ours_after<every3::Maps>(two + one) == to_hex(two + one));
}

TEST_CASE("unlike in libprotobuf 3.21, a map's bool is true if any of its 64 bits is set") {
  const std::string input = payload_field(7, from_hex("0d00000000 10 8080808010"));
  CHECK(theirs_after<acme::v3::Maps>(input) == "3a070d000000001000");
  CHECK(ours_after<every3::Maps>(input) == "3a070d000000001001");
}

TEST_CASE("unlike libprotobuf, encode refuses a proto3 string that no one could read back") {
  const pb::LogSilencer silence;
  acme::v3::Leaf peer;
  peer.set_label("\xFF");
  CHECK(to_hex(peer.SerializeAsString()) == "1201ff");
  every3::Leaf leaf;
  leaf.label = "\xFF";
  CHECK(encoded_size(leaf).status().code() == StatusCode::invalid_utf8);
}

TEST_CASE("unlike in libprotobuf, an open enum stays open in a proto2 message") {
  const std::string input = number_field(1, 77);
  acme::v2::Paint peer;
  REQUIRE(peer.ParseFromString(input));
  CHECK(!peer.has_color());
  Document<Paint> paint;
  REQUIRE(paint.decode(input).ok());
  CHECK(static_cast<int>(*paint->color) == 77);
}

TEST_CASE("unlike in libprotobuf, a delimited stream's length does not wrap at 32 bits") {
  const std::string input = from_hex("8280808010 0801");
  pb::io::ArrayInputStream stream(input.data(), static_cast<int>(input.size()));
  acme::v3::Leaf peer;
  CHECK(pb::util::ParseDelimitedFromZeroCopyStream(&peer, &stream, nullptr));
  DelimitedReader reader(input);
  every3::Leaf leaf;
  FixedArena<8> arena;
  CHECK(!reader.next(leaf, arena));
  CHECK(reader.status().code() == StatusCode::too_large);
}

}  // namespace
}  // namespace profwire::test
