// The functions of system.hpp where there is only the C library.
#pragma once

#if !defined(_WIN32) && !defined(__unix__) && !defined(__APPLE__)

#include <cerrno>
#include <cstdint>
#include <cstdio>

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/path_buffer.hpp>

namespace profwire::detail::os {

inline int write_error(std::FILE* /*file*/) { return errno; }

inline bool is_device(FileName /*name*/) { return false; }

inline std::FILE* open_to_read(FileName name) { return std::fopen(name.narrow(), "rb"); }

inline std::uint64_t size_hint(std::FILE* /*file*/) { return 0; }

inline bool find_target(FileName name, PathBuffer& target, std::FILE*& /*device*/) {
  return target.assign(name.narrow());
}

inline std::FILE* create_temporary(const PathBuffer& temporary, const PathBuffer& /*target*/) {
  return std::fopen(temporary.c_str(), "wbx");
}

inline bool sync_to_disk(std::FILE* /*file*/) { return true; }

inline bool replace_file(const PathBuffer& temporary, const PathBuffer& target) {
  return std::rename(temporary.c_str(), target.c_str()) == 0;
}

inline void remove_file(const PathBuffer& path) { static_cast<void>(std::remove(path.c_str())); }

}  // namespace profwire::detail::os

#endif
