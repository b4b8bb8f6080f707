// The functions of system.hpp on POSIX. A symbolic link is followed, and a file that is replaced
// keeps its permissions.
#pragma once

#if !defined(_WIN32) && (defined(__unix__) || defined(__APPLE__))

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/path_buffer.hpp>

namespace profwire::detail::os {

inline int write_error(std::FILE* /*file*/) { return errno; }

inline bool is_device(FileName name) {
  struct stat info {};
  return ::stat(name.narrow(), &info) == 0 && !S_ISREG(info.st_mode);
}

inline std::FILE* open_to_read(FileName name) { return std::fopen(name.narrow(), "rb"); }

inline std::uint64_t size_hint(std::FILE* file) {
  struct stat info {};
  const bool is_regular = ::fstat(::fileno(file), &info) == 0 && S_ISREG(info.st_mode);
  return is_regular ? static_cast<std::uint64_t>(info.st_size) : 0;
}

// Whether the path names one of the process's open descriptors, as /dev/stdout does through its
// link. Such a file cannot be replaced by a rename, even if it is a regular one.
inline bool is_own_descriptor(const char* path) {
  return std::strncmp(path, "/dev/fd/", 8) == 0 || std::strncmp(path, "/proc/self/fd/", 14) == 0;
}

// Leads `path` to the real file, or as far as one of the process's own descriptors.
inline bool follow_links(PathBuffer& path) {
  char link[4096];
  for (int hops = 0; hops < 64 && !is_own_descriptor(path.c_str()); ++hops) {
    const auto size = ::readlink(path.c_str(), link, sizeof link - 1);
    if (size <= 0) break;
    link[size] = '\0';
    if (!(link[0] == '/' ? path.assign(link) : path.assign_beside(path, link))) return false;
  }
  return true;
}

inline bool find_target(FileName name, PathBuffer& target, std::FILE*& device) {
  struct stat old {};
  const bool exists = ::stat(name.narrow(), &old) == 0;
  if (!exists && errno != ENOENT) return false;
  if (!target.assign(name.narrow()) || !follow_links(target)) return false;
  if ((exists && !S_ISREG(old.st_mode)) || is_own_descriptor(target.c_str())) {
    device = std::fopen(name.narrow(), "ab");
    return device != nullptr;
  }
  // A rename would replace even a file that the user has made read-only.
  return !exists || ::access(name.narrow(), W_OK) == 0;
}

inline bool copy_permissions(const struct stat& old, int descriptor) {
  // Only root may give a file away; anyone else keeps at least its group, if they are in it.
  [[maybe_unused]] const bool given = ::fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                                      ::fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
  return ::fchmod(descriptor, old.st_mode & 0777U) == 0 || errno == EPERM;
}

inline std::FILE* create_temporary(const PathBuffer& temporary, const PathBuffer& target) {
  struct stat old {};
  const bool exists = ::stat(target.c_str(), &old) == 0;
  // Until it has the old file's permissions, the temporary is for no one else to open.
  const int descriptor =
      ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
  if (descriptor < 0) return nullptr;
  const bool is_ready = !exists || copy_permissions(old, descriptor);
  std::FILE* const file = is_ready ? ::fdopen(descriptor, "wb") : nullptr;
  if (file == nullptr) {
    ::close(descriptor);
    ::unlink(temporary.c_str());
  }
  return file;
}

inline bool sync_to_disk(std::FILE* file) {
  return ::fsync(::fileno(file)) == 0 || errno == EINVAL;
}

inline bool replace_file(const PathBuffer& temporary, const PathBuffer& target) {
  return std::rename(temporary.c_str(), target.c_str()) == 0;
}

inline void remove_file(const PathBuffer& path) { ::unlink(path.c_str()); }

}  // namespace profwire::detail::os

#endif
