// A file that is named on a benchmark's command line.
#pragma once

#include <string>

#include <profwire/hosted/file.hpp>

#include "support/require.hpp"

namespace profwire::bench {

inline std::string contents_of(const std::string& path) {
  std::string bytes;
  require(read_file(path, bytes).ok(), (path + " can be read").c_str());
  return bytes;
}

inline std::string file_name_of(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace profwire::bench
