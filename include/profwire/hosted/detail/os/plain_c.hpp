// The functions of system.hpp on bare metal, where <filesystem> may be absent or may not link.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/io_error.hpp>

namespace profwire::detail::os {

using Path = std::string;

inline bool is_device(FileName /*name*/) { return false; }
inline std::FILE* open_to_read(FileName name) { return std::fopen(name.narrow(), "rb"); }
inline std::uint64_t size_hint(std::FILE* /*file*/) { return 0; }
inline bool find_target(FileName name, Path& target, std::FILE*& /*device*/) {
  target = name.narrow();
  return true;
}
inline std::FILE* create_temporary(const Path& temporary, const Path& /*target*/) {
  return std::fopen(temporary.c_str(), "wbx");
}
inline Status last_write_error(std::FILE* /*file*/) { return last_io_error(); }
inline bool sync_to_disk(std::FILE* /*file*/) { return true; }

inline Path beside(const Path& neighbour, const char* name) {
  return neighbour.substr(0, neighbour.rfind('/') + 1) + name;
}
inline bool replace_file(const Path& temporary, const Path& target) {
  return std::rename(temporary.c_str(), target.c_str()) == 0;
}
inline void remove_file(const Path& path) { static_cast<void>(std::remove(path.c_str())); }

}  // namespace profwire::detail::os
