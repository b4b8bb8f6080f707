#include "support/files.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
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
  return rows;
}

std::string from_hex(std::string_view hex) {
  std::string bytes;
  std::string digits;
  for (const char digit : hex) {
    if (digit != ' ' && digit != '-') digits += digit;
    if (digits.size() < 2) continue;
    bytes += static_cast<char>(std::stoi(digits, nullptr, 16));
    digits.clear();
  }
  if (!digits.empty()) throw std::invalid_argument("odd number of hex digits");
  return bytes;
}

std::string to_hex(std::string_view bytes) {
  std::string hex;
  for (const char byte : bytes) {
    hex += "0123456789abcdef"[static_cast<unsigned char>(byte) / 16];
    hex += "0123456789abcdef"[static_cast<unsigned char>(byte) % 16];
  }
  return hex;
}

TemporaryFolder::TemporaryFolder()
    : path_((std::filesystem::temp_directory_path() / "profwire-XXXXXX").string()) {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot create " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::path(std::string_view name) const {
  return (path_ + "/").append(name);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
  std::ofstream file(path(name), std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path(name));
  return path(name);
}

std::size_t TemporaryFolder::entry_count() const {
  return static_cast<std::size_t>(std::distance(std::filesystem::directory_iterator(path_), {}));
}

}  // namespace profwire::test
