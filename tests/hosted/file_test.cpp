#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include <doctest/doctest.h>
#include <profwire/hosted/file.hpp>

#include "support/files.hpp"
#include "support/temporary_folder.hpp"

namespace profwire::test {
namespace {

TEST_CASE("saving follows a symbolic link and keeps the file's permissions") {
  const TemporaryFolder folder;
  const std::string real = folder.write("real", "old");
  REQUIRE(chmod(real.c_str(), 0640) == 0);
  REQUIRE(symlink("real", folder.path("link").c_str()) == 0);
  REQUIRE(write_file(folder.path("link"), std::string_view("new")).ok());
  CHECK(std::filesystem::is_symlink(folder.path("link")));
  CHECK(read_bytes(real) == "new");
  CHECK(std::filesystem::status(real).permissions() == static_cast<std::filesystem::perms>(0640));
}

TEST_CASE("a pipe is written to and read from, not replaced" * NEEDS_DEV_FD) {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  const std::string sent(10000, 'x');
  CHECK(write_file("/dev/fd/" + std::to_string(ends[1]), sent).ok());
  close(ends[1]);
  std::string received;
  CHECK(read_file("/dev/fd/" + std::to_string(ends[0]), received).ok());
  close(ends[0]);
  CHECK((received == sent));
}

}  // namespace
}  // namespace profwire::test
