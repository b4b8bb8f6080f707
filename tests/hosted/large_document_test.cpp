// A document that takes many blocks of its arena, and that save() first encodes by its old size.
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/schemas/tfprof_log.hpp>

#include "support/bytes.hpp"
#include "support/files.hpp"
#include "support/temporary_folder.hpp"
#include "support/text.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

constexpr std::size_t mib = std::size_t{1} << 20U;

// An op log of about `size` bytes.
std::string op_log(std::size_t size) {
  const std::string code =
      repeat(payload_field(1, number_field(2, 300) + number_field(6, 70000)), 3);
  const std::string entry = payload_field(1, payload_field(1, "name") + payload_field(4, code));
  return repeat(entry, size / entry.size() + 1);
}

TEST_CASE("a large file is saved as it was loaded, and also when it has grown or shrunk") {
  const TemporaryFolder folder;
  std::string bytes = op_log(mib);
  const std::string path = folder.write("log.pb", bytes);
  Document<tfprof::OpLogProto> document;
  REQUIRE(document.load(path).ok());
  const auto saves_as = [&](const std::string& expected) {
    return document.save(path).ok() && read_bytes(path) == expected;
  };
  CHECK(saves_as(bytes));
  for (const std::string& name : {std::string(10, 'n'), std::string(mib, 'n')}) {
    document->log_entries.add(document.arena()).name = document.arena().copy(name);
    CHECK(saves_as(bytes += payload_field(1, payload_field(1, name))));
  }
  document->log_entries.clear();
  CHECK(saves_as(""));
}

}  // namespace
}  // namespace profwire::test
