// Mutation inside a google.protobuf.Any that is declared by hand.
#include <cstdint>
#include <set>
#include <string>

#include "fuzzing/helpers.hpp"

namespace profwire::test {
namespace {

struct Any {
  Str type_url;
  Str value;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Any>) {
  return proto3("google.protobuf.Any",
                field<1, &Any::type_url>("type_url"),
                field<2, &Any::value, as::bytes>("value"));
}

constexpr std::string_view packet_url = "type.googleapis.com/test.Packet";

fuzzing::Options<Any> knowing_packets() {
  fuzzing::Options<Any> options;
  options.add_any_type<Packet>();
  return options;
}

// How many different Packets the mutants of `parent` hold.
std::size_t packets_in_mutants(const Any& parent, const fuzzing::Options<Any>& options) {
  std::set<std::string> packets;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const auto any = decoded<Any>(mutant(encoded(parent), 300, seed, options));
    Document<Packet> packet;
    if (any->type_url.view() == packet_url && packet.decode(any->value.view()).ok() &&
        packet->unknown_fields.empty()) {
      packets.emplace(any->value.view());
    }
  }
  return packets.size();
}

TEST_CASE("the message in an Any is mutated as a message, if its type is known") {
  Any parent;
  parent.type_url = borrow(packet_url);
  parent.value = "\x08\x03\x12\x03one";
  CHECK(packets_in_mutants(parent, knowing_packets()) > 60);
  CHECK(packets_in_mutants(parent, {}) < 20);
}

TEST_CASE("an empty Any is given a known type") {
  CHECK(packets_in_mutants({}, knowing_packets()) > 40);
  CHECK(packets_in_mutants({}, {}) == 0);
}

TEST_CASE("an Any is put inside another, and mutating those ends") {
  std::size_t deepest = 0;
  for_each_descendant<Any>(2000, 300, [&](const std::string& bytes) {
    std::size_t depth = 0;
    for (std::string inner = bytes;; ++depth) {
      Document<Any> any;
      if (!any.decode(inner).ok() || any->type_url != "type.googleapis.com/google.protobuf.Any")
        break;
      inner = std::string(any->value.view());
    }
    deepest = std::max(deepest, depth);
  });
  CHECK(deepest >= 2);
}

}  // namespace
}  // namespace profwire::test
