#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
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

TEST_CASE("saving follows links through other folders to a file that is yet to be made") {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder.path("inner"));
  std::filesystem::create_symlink(folder.path("inner/second"), folder.path("first"));
  std::filesystem::create_symlink("../real", folder.path("inner/second"));
  REQUIRE(write_file(folder.path("first"), std::string_view("new")).ok());
  CHECK(read_bytes(folder.path("real")) == "new");

  std::filesystem::create_symlink("loop", folder.path("loop"));
  CHECK(write_file(folder.path("loop"), std::string_view("new")).system_error() == ELOOP);
  CHECK(write_file(folder.path("inner"), std::string_view("new")).system_error() == EISDIR);
  CHECK(folder.entry_count() == 4);
}

TEST_CASE("the temporary of a private file is private before anything is written to it") {
  const TemporaryFolder folder;
  const std::string path = folder.write("private", "old");
  REQUIRE(chmod(path.c_str(), 0600) == 0);
  detail::OutputFile file;
  REQUIRE(file.open(path).ok());
  struct stat info {};
  REQUIRE(fstat(fileno(file.stream()), &info) == 0);
  CHECK((info.st_mode & 0777U) == 0600U);
}

constexpr unsigned other_user = 1234;
constexpr unsigned other_group = 5678;

bool may_give_files_away() {
  std::FILE* const file = std::tmpfile();
  if (file == nullptr) return false;
  const bool is_given = fchown(fileno(file), other_user, other_group) == 0;
  return std::fclose(file) == 0 && is_given;
}

TEST_CASE("a file keeps its owner, and no other group gains by a save" *
          doctest::skip(!may_give_files_away())) {
  const TemporaryFolder folder;
  const std::string path = folder.write("shared", "old");
  REQUIRE(chown(folder.path("").c_str(), other_user, other_group) == 0);
  REQUIRE(chown(path.c_str(), other_user, other_group) == 0);
  REQUIRE(chmod(path.c_str(), 0664) == 0);
  struct stat info {};
  REQUIRE(write_file(path, std::string_view("by root")).ok());
  REQUIRE(stat(path.c_str(), &info) == 0);
  CHECK((info.st_uid == other_user && info.st_gid == other_group));
  CHECK((info.st_mode & 0777U) == 0664U);

  REQUIRE(seteuid(other_user) == 0);  // who is not in the file's group
  const Status status = write_file(path, std::string_view("by its owner"));
  REQUIRE(seteuid(getuid()) == 0);
  REQUIRE(status.ok());
  REQUIRE(stat(path.c_str(), &info) == 0);
  CHECK(info.st_gid != other_group);
  CHECK((info.st_mode & 0777U) == 0644U);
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
