// Runs a harness with no fuzzer, so with any compiler.
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/harness.hpp"

namespace {

namespace fs = std::filesystem;
using profwire::fuzz::Harness;

constexpr char usage[] =
    "usage: fuzz_replay HARNESS PATH...         run its seeds, and these files or folders\n"
    "       fuzz_replay HARNESS --seeds FOLDER  write its seeds there\n";

// From a block of exactly its size, so that ASan sees a read past the end.
void run(const Harness& harness, const std::string& label, const std::string& input) {
  std::puts(label.c_str());
  std::fflush(stdout);
  const std::vector<char> exact(input.begin(), input.end());
  harness.run(exact);
}

std::vector<fs::path> files_at(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files{fs::directory_iterator(path), fs::directory_iterator()};
  std::sort(files.begin(), files.end());
  return files;
}

int write_seeds(const Harness& harness, const fs::path& folder) {
  std::size_t count = 0;
  for (const std::string& seed : harness.seeds()) {
    const fs::path path = folder / ("seed-" + std::to_string(++count));
    if (!(std::ofstream(path, std::ios::binary) << seed << std::flush)) {
      std::perror(path.string().c_str());
      return 1;
    }
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs(usage, stderr);
    return 2;
  }
  const Harness& harness = profwire::fuzz::find_harness(argv[1]);
  if (argc == 4 && std::string(argv[2]) == "--seeds") return write_seeds(harness, argv[3]);
  for (int i = 2; i < argc; ++i) {
    if (fs::exists(argv[i])) continue;
    std::fprintf(stderr, "There is no %s\n%s", argv[i], usage);
    return 2;
  }

  std::size_t count = 0;
  for (const std::string& seed : harness.seeds()) {
    run(harness, "seed-" + std::to_string(++count), seed);
  }
  for (int i = 2; i < argc; ++i) {
    for (const fs::path& file : files_at(argv[i])) {
      run(harness, file.string(), profwire::test::read_bytes(file.string()));
    }
  }
  return 0;
}
