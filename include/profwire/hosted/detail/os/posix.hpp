// The functions of system.hpp on POSIX. A symbolic link is followed, and a file that is replaced
// keeps its owner and permissions.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/io_error.hpp>

namespace profwire::detail::os {

namespace fs = std::filesystem;
using Path = fs::path;

inline bool is_device(FileName name) {
  std::error_code error;
  const fs::file_status status = fs::status(name.narrow(), error);
  return fs::exists(status) && !fs::is_regular_file(status);
}

inline std::FILE* open_to_read(FileName name) { return std::fopen(name.narrow(), "rb"); }

inline std::uint64_t size_hint(std::FILE* file) {
  struct stat info {};
  const bool is_regular = ::fstat(::fileno(file), &info) == 0 && S_ISREG(info.st_mode);
  return is_regular ? static_cast<std::uint64_t>(info.st_size) : 0;
}

// Whether the path names one of the process's open descriptors, as /dev/stdout does through its
// link. Such a file cannot be replaced by a rename, even if it is a regular one.
inline bool is_own_descriptor(const Path& path) {
  return path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd";
}

inline bool find_target(FileName name, Path& target, std::FILE*& device) {
  // Not fs::canonical, which passes through a descriptor and refuses a link to a file yet to be
  // made.
  std::error_code error;
  target = name.narrow();
  for (int hops = 0; hops < 64 && !is_own_descriptor(target); ++hops) {
    const Path link = fs::read_symlink(target, error);
    if (error) break;
    target.replace_filename(link);
  }
  if (is_device(name) || is_own_descriptor(target)) {
    device = std::fopen(name.narrow(), "ab");
    return device != nullptr;
  }
  // A rename would replace even a file that the user has made read-only.
  return ::access(name.narrow(), W_OK) == 0 || errno == ENOENT;
}

inline Path beside(Path neighbour, const char* name) { return neighbour.replace_filename(name); }
inline bool replace_file(const Path& temporary, const Path& target) {
  return std::rename(temporary.c_str(), target.c_str()) == 0;
}
inline void remove_file(const Path& path) { static_cast<void>(std::remove(path.c_str())); }

inline std::FILE* create_temporary(const Path& temporary, const Path& target) {
  struct stat old {};
  const bool exists = ::stat(target.c_str(), &old) == 0;
  // Until it has the old file's permissions, the temporary is for no one else to open.
  const int descriptor =
      ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
  if (descriptor < 0) return nullptr;
  bool is_ready = true;
  if (exists) {
    // Only root may give a file away; anyone else keeps at least its group, if they are in it.
    // Another group gets no more than everyone had.
    const bool has_group = ::fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                           ::fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
    const unsigned allowed = has_group ? 0777U : 0707U | (old.st_mode & 7U) << 3U;
    // Not fs::permissions, which goes by a name that the new owner could by now have made a link.
    // Some file systems, such as FAT, have no permissions to keep.
    is_ready = ::fchmod(descriptor, old.st_mode & allowed) == 0 || errno == EPERM;
  }
  if (std::FILE* const file = is_ready ? ::fdopen(descriptor, "wb") : nullptr) return file;
  const int cause = errno;
  ::close(descriptor);
  remove_file(temporary);
  errno = cause;
  return nullptr;
}

inline Status last_write_error(std::FILE* /*file*/) { return last_io_error(); }

inline bool sync_to_disk(std::FILE* file) {
  return ::fsync(::fileno(file)) == 0 || errno == EINVAL;
}

}  // namespace profwire::detail::os
