// What one library does in the benchmark of a first load. Each is a program of its own, with
// main.cpp.
#pragma once

#include <functional>
#include <string>

namespace profwire::bench {

// The file's messages nest this deep at most.
inline constexpr int deepest = 1000;

struct Subject {
  std::function<void(const char* path)> load;
  // Writes what was loaded, as Document::save does: to a new file, which is synced and then
  // renamed.
  std::function<void(const char* path)> save;
};

// `type` is a message's full name. `mode` chooses among a library's ways of loading.
Subject subject_for(const std::string& type, const std::string& mode);

}  // namespace profwire::bench
