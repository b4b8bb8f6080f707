// Tests that libprotobuf accepts every message that the mutator makes.
#include <string>

#include <every_feature2.pb.h>
#include <every_feature3.pb.h>

#include "fuzzing/helpers.hpp"
#include "support/every_feature.hpp"

namespace profwire::test {
namespace {

template <class Message, class Peer>
void check_peer_reads() {
  for_each_descendant<Message>(500, 500, [](const std::string& bytes) {
    Peer peer;
    REQUIRE(peer.ParseFromString(bytes));
    // Nothing is dropped as a duplicate, or set aside as unknown.
    peer.DiscardUnknownFields();
    CHECK(peer.ByteSizeLong() == bytes.size());
  });
}

TEST_CASE("libprotobuf reads all of every output") {
  check_peer_reads<every2::Everything, acme::v2::Everything>();
  check_peer_reads<every3::Everything, acme::v3::Everything>();
}

}  // namespace
}  // namespace profwire::test
