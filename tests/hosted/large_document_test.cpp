// Documents and arenas that are large enough for huge pages, which an optimized build on Linux
// takes.
#ifdef __linux__
#include <sys/mman.h>
#endif

#include <algorithm>
#include <cstring>
#include <fstream>
#include <string>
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

#if PROFWIRE_DETAIL_HUGE_PAGES
namespace system = detail::huge_pages::system;
static_assert(system::read_and_write == (PROT_READ | PROT_WRITE));
static_assert(system::private_and_anonymous == (MAP_PRIVATE | MAP_ANONYMOUS));
static_assert(system::advice_huge == MADV_HUGEPAGE);
#endif

constexpr std::size_t mib = std::size_t{1} << 20U;

// An op log of about `size` bytes, in entries that each have a list of `traces`.
std::string op_log(std::size_t size, std::size_t traces) {
  const std::string code =
      repeat(payload_field(1, number_field(2, 300) + number_field(6, 70000)), traces);
  const std::string entry = payload_field(1, payload_field(1, "name") + payload_field(4, code));
  return repeat(entry, size / entry.size() + 1);
}

TEST_CASE("a large file is saved as it was loaded, and also when it has grown or shrunk") {
  const TemporaryFolder folder;
  for (const std::size_t size : {mib / 2, mib, 2 * mib - 5000, 2 * mib - 100, 2 * mib, 3 * mib}) {
    INFO(size);
    std::string bytes = op_log(size, 3);
    const std::string path = folder.write("log.pb", bytes);
    Document<tfprof::OpLogProto> document;
    REQUIRE(document.load(path).ok());
    const auto saves_as = [&](const std::string& expected) {
      return document.save(path).ok() && read_bytes(path) == expected;
    };
    CHECK(saves_as(bytes));
    for (const std::string& name : {std::string(10, 'n'), std::string(size, 'n')}) {
      document->log_entries.add(document.arena()).name = document.arena().copy(name);
      CHECK(saves_as(bytes += payload_field(1, payload_field(1, name))));
    }
    document->log_entries.clear();
    CHECK(saves_as(""));
  }
}

bool takes_huge_pages() {
  void* const memory = detail::huge_pages::map(2 * mib);
  if (memory != nullptr) detail::huge_pages::unmap(memory, 2 * mib);
  return memory != nullptr;
}

bool is_snug(const GrowingArena& arena) {
  return arena.capacity() <= arena.used() + arena.used() / 8 + mib / 8;
}

TEST_CASE(
    "a document in huge pages holds little more than it uses, whatever the size of its lists" *
    doctest::skip(!takes_huge_pages())) {
  // The last takes just over half a huge page.
  for (const std::size_t traces : {3U, 12000U}) {
    CHECK(is_snug(decoded<tfprof::OpLogProto>(op_log(3 * mib, traces)).arena()));
  }
}

TEST_CASE("neither an edit nor a copy gives a document of a few MiB another huge page") {
  for (const std::size_t size : {mib / 100, mib / 2, mib}) {
    INFO(size);
    auto document = decoded<tfprof::OpLogProto>(op_log(size, 3));
    document->log_entries[0].name = document.arena().copy("an edit");
    CHECK(is_snug(document.arena()));
    CHECK(is_snug(Document<tfprof::OpLogProto>(document).arena()));
  }
}

TEST_CASE("a large arena keeps what it holds through rewinds, with requests of any size") {
  GrowingArena arena;
  detail::HeapBuffer input;
  input.resize(mib);
  const detail::DecodingInto as_for_a_large_file(arena, input);
  const std::vector<std::size_t> sizes = {100, mib, mib + 1, 8, 2 * mib, 5000, 5 * mib, mib / 3};
  for (std::size_t round = 0; round != sizes.size(); ++round) {
    std::vector<char*> pieces;
    const auto size_of = [&](std::size_t i) { return sizes[(i + round) % sizes.size()]; };
    for (std::size_t i = 0; i != sizes.size(); ++i) {
      pieces.push_back(static_cast<char*>(arena.allocate(size_of(i))));
      std::memset(pieces[i], 'a' + static_cast<int>(i), size_of(i));
    }
    for (std::size_t i = 0; i != sizes.size(); ++i) {
      const auto letter = static_cast<char>('a' + i);
      CHECK(std::all_of(pieces[i], pieces[i] + size_of(i), [&](char c) { return c == letter; }));
    }
    CHECK(arena.capacity() < 3 * arena.used());
    arena.reset();
  }
}

TEST_CASE("a large document's arena may outlive it, though they share a huge page") {
  DecodeOptions options;
  options.copy_strings = true;
  const std::string bytes = op_log(mib, 3);
  GrowingArena arena;
  tfprof::OpLogProto log;
  {
    auto document = decoded<tfprof::OpLogProto>(bytes, options);
    arena = std::move(document.arena());
    log = std::move(*document);
  }
  CHECK(encoded(log) == bytes);
}

TEST_CASE("a large buffer keeps its bytes as it grows, as it must for a file that grows") {
  const std::string bytes = op_log(mib, 3);
  detail::HeapBuffer buffer;
  buffer.resize(bytes.size());
  std::memcpy(buffer.data(), bytes.data(), bytes.size());
  for (const std::size_t size : {3 * mib, 9 * mib}) {
    buffer.resize(size);
    REQUIRE(buffer.size() == size);
    buffer.data()[size - 1] = 1;
    CHECK(std::memcmp(buffer.data(), bytes.data(), bytes.size()) == 0);
  }
}

// 0 where that cannot be read.
std::size_t pages_mapped() {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages;
}

TEST_CASE("large documents give all their memory back" *
          doctest::skip(!takes_huge_pages() || pages_mapped() == 0)) {
  const std::string bytes = op_log(mib, 3);
  const auto load_some = [&] {
    for (int i = 0; i != 20; ++i)
      CHECK_FALSE(decoded<tfprof::OpLogProto>(bytes)->log_entries.empty());
  };
  load_some();
  const std::size_t before = pages_mapped();
  load_some();
  CHECK(pages_mapped() < before + 20);
}

}  // namespace
}  // namespace profwire::test
