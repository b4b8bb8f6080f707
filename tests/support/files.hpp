// The tests' input files: the project's samples, and the full corpus where there is one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace profwire::test {

struct CorpusFile {
  std::string path;
  std::string name;  // as in the manifest, such as tflite/tiny_builtin.pb
  std::string type;  // the message's full name
  std::uint32_t depth = 0;
  std::string total_us;  // empty where the file holds no times
  bool libprotobuf_reads = false;
};

// Paths in the checkout and in tests/data.
std::string source_path(std::string_view relative);
std::string data_path(std::string_view relative);

// A path in the folder that PROFWIRE_SHARED_DIR names, or empty when that is not set.
std::string shared_path(std::string_view relative);

// The files in tests/data, and those in the shared corpus (none when there is no shared folder).
std::vector<CorpusFile> sample_files();
std::vector<CorpusFile> shared_files();

// Whether /dev/fd and /dev/stdout lead anywhere. In a chroot with no /proc they do not.
bool has_dev_fd();

// The file's bytes; throws when it cannot be read.
std::string read_bytes(const std::string& path);

// The rows below the header of a tab-separated file; throws when there are none, so that no loop
// over them or over a manifest's files is idle.
std::vector<std::vector<std::string>> read_table(const std::string& path);

}  // namespace profwire::test

// For a TEST_CASE that is reported as skipped without the shared folder, or without /dev/fd.
#define NEEDS_SHARED_DIR doctest::skip(profwire::test::shared_path("").empty())
#define NEEDS_DEV_FD doctest::skip(!profwire::test::has_dev_fd())
