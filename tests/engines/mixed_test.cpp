// One program with translation units of both engines.
#include <string>

#include <doctest/doctest.h>

#include "engines/mixed_unit.hpp"
#include "support/files.hpp"
#include "support/streams.hpp"
#include "support/temporary_folder.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

const MixedUnit units[] = {with_fast_engine::mixed_unit(), with_table_engine::mixed_unit()};

std::string sample() { return read_bytes(data_path("caffe2/lenet.per_op.pb")); }

TEST_CASE("the units were compiled for different engines") {
  CHECK(std::string(units[0].engine) == "fast");
  CHECK(std::string(units[1].engine) == "table");
}

TEST_CASE("a document that one engine has read is written back by either") {
  for (const MixedUnit& reader : units) {
    for (const MixedUnit& writer : units) {
      Document<Stats> document;
      std::string bytes;
      REQUIRE(reader.decode(sample(), document).ok());
      REQUIRE(writer.encode(document, bytes).ok());
      CHECK((bytes == sample()));
    }
  }
}

TEST_CASE("each engine reports a failure within a submessage, whichever was linked first") {
  // The second op's name claims nine bytes and has one.
  const std::string first = payload_field(1, "");
  const std::string bytes = first + payload_field(1, payload_header(1, 9) + "x");
  for (const MixedUnit& unit : units) {
    Document<Stats> document;
    const Status status = unit.decode(bytes, document);
    CHECK(status.code() == StatusCode::malformed);
    CHECK(status.offset() == first.size() + 2);
    CHECK(status.field_number() == 1);
  }
}

TEST_CASE("a StreamWriter can be passed to a unit of either engine") {
  for (const MixedUnit& unit : units) {
    std::string bytes;
    CHECK(encode_stream<Stats>(unit.name_net, append_to(bytes)).ok());
    CHECK(bytes == payload_field(2, "net"));
  }
}

TEST_CASE("all else that depends on the engine works in both units") {
  for (const MixedUnit& unit : units) {
    const TemporaryFolder folder;
    const std::string path = folder.write("stats.pb", sample());
    CHECK(unit.use_the_rest(path));
    CHECK((read_bytes(path) == sample()));
  }
}

}  // namespace
}  // namespace profwire::test
