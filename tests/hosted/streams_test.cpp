// Sources and sinks over FILE and iostreams.
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <string>

#include <doctest/doctest.h>
#include <profwire/hosted/streams.hpp>

#include "codec/scanning.hpp"
#include "support/hex.hpp"
#include "support/temporary_folder.hpp"

namespace profwire::test {
namespace {

template <class Source>
Result<std::string> drain(Source source) {
  std::string all;
  for (char room[4];;) {
    const Result<std::size_t> size = source(room);
    if (!size.ok()) return size.status();
    if (*size == 0) return all;
    all.append(room, *size);
  }
}

TEST_CASE("what a sink wrote to a FILE or an ostream, a source reads back to a clean end") {
  const TemporaryFolder folder;
  const std::string path = folder.path("stream");
  const std::string bytes = from_hex("00 0d0a 1a ff 0a");

  std::FILE* file = std::fopen(path.c_str(), "w+b");
  REQUIRE(file != nullptr);
  CHECK(sink_to(file)(bytes));
  CHECK(sink_to(file)(Bytes()));
  std::rewind(file);
  CHECK(*drain(source_from(file)) == bytes);
  CHECK(std::fclose(file) == 0);

  std::fstream stream(path, std::ios::binary | std::ios::in | std::ios::app);
  CHECK(sink_to(stream)(bytes));
  stream.seekg(0);
  CHECK(*drain(source_from(stream)) == bytes + bytes);
}

TEST_CASE("a stream that did not open, or is open the other way, fails and is not empty") {
  const TemporaryFolder folder;
  const std::string bytes = "bytes";
  std::fstream missing(folder.path("missing"), std::ios::in);
  CHECK(drain(source_from(missing)).status().code() == StatusCode::io_error);
  CHECK(!sink_to(missing)(bytes));
  CHECK(drain(source_from(nullptr)).status().code() == StatusCode::io_error);
  CHECK(!sink_to(nullptr)(bytes));

  std::FILE* file = std::fopen(folder.path("file").c_str(), "wb");
  REQUIRE(file != nullptr);
  const Status status = drain(source_from(file)).status();
  CHECK(status.code() == StatusCode::io_error);
#if !defined(_WIN32)  // whose C runtime sets no errno here
  CHECK(status.system_error() == EBADF);
#endif
  CHECK(std::fclose(file) == 0);
  file = std::fopen(folder.path("file").c_str(), "rb");
  REQUIRE(file != nullptr);
  CHECK(!sink_to(file)(bytes));
  std::clearerr(file);
  CHECK(std::fclose(file) == 0);
}

}  // namespace
}  // namespace profwire::test
