#if !defined(_WIN32)
#include <sys/resource.h>
#endif

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "support/bytes.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/temporary_folder.hpp"

namespace profwire::test {
namespace {

using Profile = Document<tflite_profiling::BenchmarkProfilingData>;

TEST_CASE("a document is loaded, edited and saved over its own file") {
  const TemporaryFolder folder;
  const std::string path = folder.write("profile.pb", from_hex("1a00 7801"));
  Profile document;
  auto& arena = document.arena();
  REQUIRE(document.load(std::filesystem::path(path)).ok());
  document->model_name = "m";
  auto& op =
      document->runtime_profile.ensure(arena).subgraph_profiles.add(arena).per_op_profiles.add(
          arena);
  op.name = arena.copy("c" + std::to_string(3));
  op.inference_microseconds.ensure(arena).avg = 120;
  REQUIRE(document.save(path).ok());
  CHECK(to_hex(read_bytes(path)) == squeezed("0a016d 1a0c 0a0a 1a08 12021878 2a026333 7801"));
  CHECK(folder.entry_count() == 1);
}

TEST_CASE("a failed load leaves the document as it was, and says why") {
  const TemporaryFolder folder;
  auto document = document_from_hex<tflite_profiling::BenchmarkProfilingData>("0a026869");
  CHECK(document.load(folder.path("absent")).system_error() == ENOENT);
  CHECK(document.load(folder.path("")).system_error() == EISDIR);
  CHECK(document.load(folder.write("cut", from_hex("0a0161 1a05"))).offset() == 3);
  CHECK(document->model_name == "hi");
  CHECK(document.load(folder.write("empty", "")).ok());
  CHECK(!document->model_name);
}

TEST_CASE("a real file goes from one stream to another byte for byte") {
  const std::string path = data_path("tflite/mobilenet_v2_builtin.pb");
  Profile document;
  REQUIRE(document.load(std::ifstream(path, std::ios::binary)).ok());
  std::stringstream stream;
  stream << "skipped";
  REQUIRE(document.save(static_cast<std::ostream&>(stream)).ok());
  CHECK(stream.str() == "skipped" + read_bytes(path));

  Profile again;
  stream.ignore(7).exceptions(std::ios::failbit | std::ios::badbit);
  REQUIRE(again.load(static_cast<std::istream&>(stream)).ok());
  CHECK(*again == *document);
  CHECK(stream.rdstate() == std::ios::eofbit);
  CHECK(stream.exceptions() == (std::ios::failbit | std::ios::badbit));
}

TEST_CASE("a failed load from a stream leaves the document as it was") {
  // Gives a valid message, and then fails as a disk would.
  struct Breaking : std::streambuf {
    Breaking() { setg(bytes, bytes, bytes + 2); }
    int_type underflow() override { throw std::ios::failure("broken"); }
    char bytes[2] = {0x78, 0x01};
  } breaking;
  const TemporaryFolder folder;
  auto document = document_from_hex<tflite_profiling::BenchmarkProfilingData>("0a026869");
  CHECK(document.load(std::ifstream(folder.path("absent"))).code() == StatusCode::io_error);
  CHECK(document.load(std::ifstream()).code() == StatusCode::io_error);
  std::istringstream used_up;
  used_up.peek();
  CHECK(document.load(used_up).code() == StatusCode::io_error);
  CHECK(document.load(std::istream(&breaking)).code() == StatusCode::io_error);
  CHECK(document.load(std::istringstream(from_hex("0a0161 1a05"))).offset() == 3);
  DecodeOptions flat;
  flat.max_depth = 0;
  CHECK(document.load(std::istringstream(from_hex("1a00")), flat).code() == StatusCode::too_deep);
  CHECK(document->model_name == "hi");
  CHECK(document.load(std::istringstream()).ok());
  CHECK(!document->model_name);
}

TEST_CASE("saving to a stream reports one that is not open or cannot be flushed") {
  struct FullDisk : std::stringbuf {
    int sync() override { return -1; }
  } full;
  const TemporaryFolder folder;
  const Profile empty;
  CHECK(empty.save(std::ofstream(folder.path("absent/file"))).code() == StatusCode::io_error);
  CHECK(empty.save(std::ofstream()).code() == StatusCode::io_error);
  CHECK(empty.save(std::ostream(&full)).code() == StatusCode::io_error);

  Document<prof_dag::ProfDAGProto> partial;
  partial->name = "conv";
  std::ostringstream stream;
  CHECK(partial.save(stream).code() == StatusCode::missing_required);
  CHECK(stream.str().empty());
}

TEST_CASE("a moved document keeps its strings, however short its bytes are") {
  Profile source;
  REQUIRE(source.decode(from_hex("0a026869")).ok());
  const Profile target = std::move(source);
  CHECK(!source->model_name);  // NOLINT(bugprone-use-after-move)
  REQUIRE(source.decode({"\n\2XX", 4}).ok());
  CHECK(target->model_name == "hi");
}

TEST_CASE("a document copies and merges a message that it then no longer needs") {
  auto source = document_from_hex<tflite_profiling::BenchmarkProfilingData>("0a026869 7801");
  Profile target;
  target->init_profile.ensure(target.arena());
  REQUIRE(target.copy_from(*source).ok());
  REQUIRE(target.merge_from(*source).ok());
  REQUIRE(target.copy_from(*target).ok());
  source.clear();
  CHECK(encoded_hex(*target) == squeezed("0a026869 7801 7801"));
}

TEST_CASE("a failed save leaves the old file and nothing else") {
  const TemporaryFolder folder;
  const std::string path = folder.write("profile.pb", "old");

  Document<prof_dag::ProfDAGProto> partial;
  CHECK(partial.save(path).code() == StatusCode::missing_required);

  Profile large;
  REQUIRE(large.load(data_path("tflite/mobilenet_v2_builtin.pb")).ok());
  CHECK(large.save(folder.path("absent/profile.pb")).system_error() == ENOENT);

#if defined(_WIN32)
  // A file that is open cannot be replaced, which shows only once the new one has been written.
  const std::ifstream reader(path);
  CHECK(large.save(path).system_error() == EACCES);
#else
  // A limit on file sizes stands in for a full disk.
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  rlimit tight = usual;
  tight.rlim_cur = 1000;
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const Status status = large.save(path);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  CHECK(status.system_error() == EFBIG);
#endif

  CHECK(read_bytes(path) == "old");
  CHECK(folder.entry_count() == 1);
}

}  // namespace
}  // namespace profwire::test
