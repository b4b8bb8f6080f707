#include "support/files.hpp"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace profwire::test {
namespace {

std::vector<CorpusFile> read_manifest(const std::string& folder) {
  std::vector<CorpusFile> files;
  for (const auto& row : read_table(folder + "MANIFEST.tsv")) {
    files.push_back({folder + row.at(0),
                     row.at(0),
                     row.at(1),
                     static_cast<std::uint32_t>(std::stoul(row.at(3))),
                     row.at(4) == "-" ? "" : row.at(4),
                     row.at(5) == "yes"});
  }
  return files;
}

}  // namespace

std::string source_path(std::string_view relative) {
  return std::string(PROFWIRE_SOURCE_DIR "/").append(relative);
}

std::string data_path(std::string_view relative) {
  return source_path("tests/data/").append(relative);
}

std::string shared_path(std::string_view relative) {
  const char* const folder = std::getenv("PROFWIRE_SHARED_DIR");
  if (folder == nullptr || *folder == '\0') return {};
  return std::string(folder).append("/").append(relative);
}

std::vector<CorpusFile> sample_files() { return read_manifest(data_path("")); }

std::vector<CorpusFile> shared_files() {
  const std::string folder = shared_path("corpus/");
  return folder.empty() ? std::vector<CorpusFile>() : read_manifest(folder);
}

bool has_dev_fd() { return ::access("/dev/fd/1", F_OK) == 0; }

std::string read_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::vector<std::vector<std::string>> read_table(const std::string& path) {
  std::istringstream text(read_bytes(path));
  std::vector<std::vector<std::string>> rows;
  std::string line;
  std::getline(text, line);
  while (std::getline(text, line)) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, '\t');) rows.back().push_back(cell);
  }
  if (rows.empty()) throw std::runtime_error("no rows in " + path);
  return rows;
}

}  // namespace profwire::test
