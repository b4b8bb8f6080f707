// Large documents. The input shares a block with the arena, and save() first encodes by the old
// size.
#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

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

TEST_CASE("a file that is written in several pieces is whole, wherever the last one ends") {
  const TemporaryFolder folder;
  const std::string path = folder.path("entry.pb");
  std::string name;
  while (name.size() < 9 * mib) name += std::to_string(name.size());
  for (const std::size_t size : {8 * mib - 1, 8 * mib, 8 * mib + 1, 9 * mib}) {
    // The tag and the length take five bytes.
    const std::string bytes = payload_field(1, name.substr(0, size - 5));
    const auto document = decoded<tfprof::OpLogEntry>(bytes);
    CHECK(document.save(path).ok());
    CHECK((read_bytes(path) == bytes));
    CHECK((encoded(*document) == bytes));
  }
}

TEST_CASE("a stream gives the same document, however much of its last buffer it fills") {
  for (const std::size_t size : {4000U, 4096U, 8100U, 200000U}) {
    const std::string bytes = op_log(size);
    Document<tfprof::OpLogProto> document;
    REQUIRE(document.load(std::istringstream(bytes)).ok());
    CHECK((encoded(*document) == bytes));
  }
}

TEST_CASE("a document's input outlasts whatever its arena does") {
  for (const std::size_t size : {std::size_t{5}, mib}) {
    const std::string name(size, 'n');
    auto document = decoded<tfprof::OpLogEntry>(payload_field(1, name));
    CHECK(document.arena().used() == 0);
    // These fit in the input's block, or make the arena look for another while that one is empty.
    for (const std::size_t piece : {size, 8 * mib, std::size_t{1}, 9 * mib}) {
      std::fill_n(static_cast<char*>(document.arena().allocate(piece)), piece, 'x');
      document.arena().reset();
    }
    const Str kept = document->name;
    const GrowingArena arena = std::move(document.arena());
    document.clear();
    CHECK((kept == name));
  }
}

TEST_CASE("a document of under 1 MiB takes no room that it does not need") {
  const std::string bytes = payload_field(1, std::string(1000000, 'n'));
  CHECK(decoded<tfprof::OpLogEntry>(bytes).arena().capacity() < bytes.size() + 4096);
}

#ifdef __linux__

// How much of the range is in memory, to the nearest page.
std::size_t resident_bytes(void* memory, std::size_t size) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  std::vector<unsigned char> pages(size / page);
  char* const first = static_cast<char*>(memory) - detail::address_of(memory) % page;
  REQUIRE(mincore(first, pages.size() * page, pages.data()) == 0);
  const auto is_resident = [](unsigned char state) { return (state & 1U) != 0; };
  return static_cast<std::size_t>(std::count_if(pages.begin(), pages.end(), is_resident)) * page;
}

TEST_CASE("the hints about pages have the system's numbers") {
  CHECK(static_cast<int>(detail::PageAdvice::discard) == MADV_DONTNEED);
#ifdef MADV_POPULATE_WRITE
  CHECK(static_cast<int>(detail::PageAdvice::populate) == MADV_POPULATE_WRITE);
#endif
}

// Under ASan the room is too small for this piece, and a 32-bit machine gets none.
TEST_CASE("room that a document does not need takes no memory, though it was written before" *
          doctest::skip(detail::poisons || SIZE_MAX == UINT32_MAX)) {
  detail::InputBlock input;
  input.resize(2 * mib);
  std::fill_n(input.data(), 12 * mib, 1);
  GrowingArena arena;
  REQUIRE(input.decode_in(arena, [](Bytes /*bytes*/) { return Status(); }).ok());
  CHECK(resident_bytes(arena.allocate(9 * mib), 9 * mib) < mib);
}

#endif

}  // namespace
}  // namespace profwire::test
