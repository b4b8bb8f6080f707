// The library's files on Windows. With <windows.h> first, its declarations must agree with ours.
#include <windows.h>

#include <sddl.h>

#include <cerrno>
#include <filesystem>
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/formats/explain.hpp>
#include <profwire/schemas/prof_dag.hpp>

#include "support/files.hpp"
#include "support/temporary_folder.hpp"
#include "windows/system.hpp"

namespace profwire::test {
namespace {

namespace fs = std::filesystem;
using Dag = Document<prof_dag::ProfDAGProtos>;

const std::string awkward_bytes("\0\r\n\x1a\n\xff", 6);

TEST_CASE("a wide name or a path may have any characters") {
  const TemporaryFolder folder;
  const fs::path inner = fs::path(folder.path("")) / L"資料 😀";
  const std::string real = read_bytes(data_path("caffe2/lenet.per_op.pb"));
  fs::create_directory(inner);
  make_file(inner / L"模型.pb", real);

  Dag dag;
  REQUIRE(dag.load(inner / L"模型.pb").ok());
  CHECK(dag.save((inner / L"出力.pb").wstring()).ok());
  CHECK((contents_of(inner / L"出力.pb") == real));

  std::string bytes;
  CHECK(write_file((inner / L"出力.pb").c_str(), awkward_bytes).ok());
  CHECK(contents_of(inner / L"出力.pb") == awkward_bytes);
  CHECK(read_file(inner / L"出力.pb", bytes).ok());
  CHECK(bytes == awkward_bytes);
  CHECK(std::distance(fs::directory_iterator(inner), {}) == 2);
}

TEST_CASE("a narrow name means what it does to fopen") {
  REQUIRE(GetACP() == 1252);
  REQUIRE(GetOEMCP() == 437);
  const TemporaryFolder folder;
  const fs::path wide = folder.path("");
  std::string bytes;
  // These bytes are UTF-8 too, for U+00E9.
  CHECK(write_file(folder.path("\xC3\xA9"), awkward_bytes).ok());
  CHECK(contents_of(wide / L"Ã©") == awkward_bytes);
  make_file(wide / L"é", "ansi");
  CHECK(read_file(folder.path("\xE9"), bytes).ok());
  CHECK(bytes == "ansi");

  make_file(wide / L"Θ", "oem");
  SetFileApisToOEM();
  CHECK(read_file(folder.path("\xE9"), bytes).ok());
  CHECK(write_file(folder.path("\xE9"), std::string("saved")).ok());
  SetFileApisToANSI();
  CHECK(bytes == "oem");
  CHECK((contents_of(wide / L"Θ") == "saved" && contents_of(wide / L"é") == "ansi"));
}

TEST_CASE("an explanation shows a wide name in UTF-8, and reads that file again") {
  const TemporaryFolder folder;
  const fs::path path = fs::path(folder.path("")) / L"模型.pb";
  make_file(path, std::string("\x0A\x00", 2));  // an element of `stats` that lacks its name
  Dag dag;
  const std::string loading = explain_load(dag, path, dag.load(path));
  CHECK(loading.find(folder.path("模型.pb: ")) == 0);
  CHECK(loading.find("in stats[0].name") != std::string::npos);
  CHECK(explain_save(dag, L"無\\出力.pb", dag.save(L"無\\出力.pb")) ==
        "無\\出力.pb: No such file or directory");
}

TEST_CASE("NUL is written, in any spelling, and no file is made") {
  const TemporaryFolder folder;
  for (const std::string name : {"NUL", "nul", R"(\\.\NUL)"}) {
    INFO(name);
    CHECK(write_file(name, awkward_bytes).ok());
  }
  CHECK(write_file(folder.path("nul"), awkward_bytes).ok());
  CHECK(folder.entry_count() == 0);
}

TEST_CASE("a named pipe is written, not replaced") {
  const NamedPipe pipe;
  REQUIRE(write_file(pipe.name, awkward_bytes).ok());
  CHECK(read_all(pipe.server) == awkward_bytes);
  CHECK(write_file(pipe.name, awkward_bytes).system_error() == EBUSY);
  CHECK(write_file(pipe.name + L"-absent", awkward_bytes).system_error() == ENOENT);
}

TEST_CASE("explaining does not open a named pipe again") {
  const NamedPipe pipe;
  const Dag dag;
  CHECK(explain_load(dag, pipe.name, Status(StatusCode::truncated, 7, 1)).find("byte 7") !=
        std::string::npos);
  CHECK(write_file(pipe.name, awkward_bytes).ok());  // its one connection is still to be had
}

TEST_CASE("a file that cannot be replaced stays, and errno says why") {
  const TemporaryFolder folder;
  const std::string path = folder.write("file", "old");
  SUBCASE("it is open") {
    const Handle reader = open_file(path, GENERIC_READ);
    CHECK(write_file(path, awkward_bytes).system_error() == EACCES);
  }
  SUBCASE("it is read-only") {
    REQUIRE(SetFileAttributesA(path.c_str(), FILE_ATTRIBUTE_READONLY));
    CHECK(write_file(path, awkward_bytes).system_error() == EACCES);
    REQUIRE(SetFileAttributesA(path.c_str(), FILE_ATTRIBUTE_NORMAL));
  }
  SUBCASE("the name is a folder's, or no name") {
    CHECK(write_file(folder.path("."), awkward_bytes).system_error() == EISDIR);
    CHECK(write_file(folder.path("absent\\file"), awkward_bytes).system_error() == ENOENT);
    CHECK(write_file(folder.path("fil?"), awkward_bytes).system_error() == EINVAL);
  }
  CHECK(read_bytes(path) == "old");
  CHECK(folder.entry_count() == 1);
}

// The file's access list, in Windows' own notation.
std::string access_to(const std::string& path) {
  char descriptor[4096];
  DWORD size = 0;
  REQUIRE(GetFileSecurityA(path.c_str(), DACL_SECURITY_INFORMATION, descriptor, 4096, &size));
  char* text = nullptr;
  REQUIRE(ConvertSecurityDescriptorToStringSecurityDescriptorA(descriptor,
                                                               SDDL_REVISION_1,
                                                               DACL_SECURITY_INFORMATION,
                                                               &text,
                                                               nullptr));
  const std::string access = text;
  LocalFree(text);
  return access;
}

TEST_CASE("a file that is replaced keeps its permissions, and does not get its folder's") {
  const TemporaryFolder folder;
  const std::string path = folder.write("private", "old");
  const std::string usual = access_to(path);
  // Only the system and the user, whose entry is the one for a SID of this machine.
  const std::size_t user = usual.find("S-1-5-21-");
  REQUIRE(user != std::string::npos);
  const std::string list =
      "D:P(A;;FA;;;SY)(A;;FA;;;" + usual.substr(user, usual.find(')', user) - user) + ")";
  void* descriptor = nullptr;
  REQUIRE(ConvertStringSecurityDescriptorToSecurityDescriptorA(list.c_str(),
                                                               SDDL_REVISION_1,
                                                               &descriptor,
                                                               nullptr));
  REQUIRE(SetFileSecurityA(path.c_str(), DACL_SECURITY_INFORMATION, descriptor));
  LocalFree(descriptor);
  const std::string narrowed = access_to(path);
  REQUIRE(narrowed != usual);

  CHECK(write_file(path, awkward_bytes).ok());
  CHECK(read_bytes(path) == awkward_bytes);
  CHECK(access_to(path) == narrowed);
  CHECK(folder.entry_count() == 1);
}

TEST_CASE("the temporary file of another writer is left alone") {
  const TemporaryFolder folder;
  const std::string other = folder.write(".profwire-0.tmp", "other");
  fs::create_directory(folder.path(".profwire-1.tmp"));
  CHECK(write_file(folder.path("file"), awkward_bytes).ok());
  CHECK(read_bytes(folder.path("file")) == awkward_bytes);
  CHECK(read_bytes(other) == "other");
}

// Its size never changes, so a read into it ends with out_of_memory.
struct NoRoom {
  char* data() { return nullptr; }
  std::size_t size() const { return 0; }
  void resize(std::size_t /*size*/) {}
};

TEST_CASE("a file over 2 GiB - 1 is refused before any of it is read") {
  const TemporaryFolder folder;
  const std::string path = folder.write("large", "");
  const auto code_at = [&](LONGLONG size) {
    LARGE_INTEGER end;
    end.QuadPart = size;
    const Handle file = open_file(path, GENERIC_WRITE);
    REQUIRE(SetFilePointerEx(file.get(), end, nullptr, FILE_BEGIN));
    REQUIRE(SetEndOfFile(file.get()));
    NoRoom bytes;
    return read_file(path, bytes).code();
  };
  CHECK(code_at(0x7FFFFFFF) == StatusCode::out_of_memory);
  CHECK(code_at(0x80000000) == StatusCode::too_large);
  CHECK(code_at(0x100000001) == StatusCode::too_large);
}

}  // namespace
}  // namespace profwire::test
