// The functions of system.hpp where there are only the standard libraries.
#pragma once

#if !defined(_WIN32) && !defined(__unix__) && !defined(__APPLE__)

#include <cstdint>
#include <cstdio>
#include <filesystem>

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/io_error.hpp>

namespace profwire::detail::os {

namespace fs = std::filesystem;

inline bool is_device(FileName /*name*/) { return false; }
inline std::FILE* open_to_read(FileName name) { return std::fopen(name.narrow(), "rb"); }
inline std::uint64_t size_hint(std::FILE* /*file*/) { return 0; }
inline bool find_target(FileName name, fs::path& target, std::FILE*& /*device*/) {
  target = name.narrow();
  return true;
}
inline std::FILE* create_temporary(const fs::path& temporary, const fs::path& /*target*/) {
  return std::fopen(temporary.c_str(), "wbx");
}
inline Status last_write_error(std::FILE* /*file*/) { return last_io_error(); }
inline bool sync_to_disk(std::FILE* /*file*/) { return true; }

}  // namespace profwire::detail::os

#endif
