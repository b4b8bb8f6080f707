// Delimited streams against libprotobuf's helpers, and scan against its parser.
#include <cstdint>
#include <sstream>
#include <string>

#include <doctest/doctest.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/delimited_message_util.h>
#include <tflite_profiling.pb.h>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/hosted/streams.hpp>

#include "codec/scanning.hpp"
#include "differential/random_input.hpp"
#include "differential/values.hpp"

namespace profwire::test {
namespace {

using PeerOp = tflite::profiling::OpProfileData;

std::string values_of_op(const tfl::OpProfileData& op) {
  return values_of(&op, detail::descriptor_of<tfl::OpProfileData>(), PeerOp::default_instance());
}

std::string peer_stream() {
  RandomInput random(1);
  std::ostringstream stream;
  for (int i = 0; i < 12; ++i) {
    const auto op = random.message_like(PeerOp::default_instance());
    if (i % 4 == 3) op->Clear();
    REQUIRE(pb::util::SerializeDelimitedToOstream(*op, &stream));
  }
  return stream.str();
}

TEST_CASE("a delimited stream from libprotobuf is written back as the same bytes") {
  std::istringstream input(peer_stream());
  std::ostringstream output;
  GrowingArena arena;
  tfl::OpProfileData op;
  DelimitedReader reader(source_from(input));
  while (reader.next(op, arena)) REQUIRE(write_delimited(op, sink_to(output), arena).ok());
  CHECK(reader.status().ok());
  CHECK((output.str() == input.str()));
}

TEST_CASE(
    "a delimited stream that is cut anywhere gives libprotobuf's messages and its kind of end") {
  const std::string whole = peer_stream();
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    INFO(size);
    pb::io::ArrayInputStream peer_input(whole.data(), static_cast<int>(size));
    DelimitedReader reader(Bytes(whole.data(), size));
    GrowingArena arena;
    tfl::OpProfileData op;
    bool clean_end = false;
    for (PeerOp peer; pb::util::ParseDelimitedFromZeroCopyStream(&peer, &peer_input, &clean_end);
         peer.Clear()) {
      REQUIRE(reader.next(op, arena));
      if (size == whole.size()) CHECK(values_of_op(op) == values_of(peer));
    }
    REQUIRE(!reader.next(op, arena));
    REQUIRE(reader.status().code() == (clean_end ? StatusCode::ok : StatusCode::truncated));
  }
}

TEST_CASE("scan visits the ops that libprotobuf finds in an untidy profile") {
  std::size_t op_count = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    INFO(seed);
    tflite::profiling::BenchmarkProfilingData peer;
    const std::string input = RandomInput(seed).untidy(peer, true);
    REQUIRE(peer.ParseFromString(input));
    std::string expected;
    for (int i = 0; i < peer.runtime_profile().subgraph_profiles_size(); ++i) {
      for (const PeerOp& op : peer.runtime_profile().subgraph_profiles(i).per_op_profiles()) {
        expected += std::to_string(i) + values_of(op) + ";";
        ++op_count;
      }
    }
    const Scanned scanned =
        scan_every_way<RuntimeOps>(input,
                                   [](const tfl::OpProfileData& op,
                                      const Ancestor<tfl::SubGraphProfilingData>& parent) {
                                     return std::to_string(parent.index()) + values_of_op(op);
                                   });
    REQUIRE(scanned.status.ok());
    REQUIRE(scanned.notes == expected);
  }
  CHECK(op_count > 50);
}

}  // namespace
}  // namespace profwire::test
