// Mutation of a type that no declaration can match.
#include <cstdint>
#include <string>

#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "fuzzing/helpers.hpp"
#include "support/files.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

TEST_CASE("an edition's unchecked string is not copied into a checked one as it is") {
  detail::LoadedSchema schema;
  REQUIRE(schema.load(read_bytes(source_path("tests/dynamic/editions.desc"))) == "");
  const fuzzing::Options<Packet> options;
  const detail::mutation::Config config{options, schema.find("e23.All"), true, {}};
  const std::string parent = payload_field(5, "checked") + payload_field(6, "\xFF\xFF");
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    GrowingArena arena;
    REQUIRE(detail::mutation::mutate(config, Bytes(parent), 200, seed, arena).ok());
  }
}

}  // namespace
}  // namespace profwire::test
