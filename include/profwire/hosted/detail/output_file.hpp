// A file that is replaced whole or not at all.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>

#if defined(__unix__) || defined(__APPLE__)
#define PROFWIRE_DETAIL_POSIX 1
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#else
#define PROFWIRE_DETAIL_POSIX 0
#endif

#if defined(_WIN32)
// Declared here, since <windows.h> would bring its macros to every user.
extern "C" __declspec(dllimport) int __stdcall MoveFileExA(const char*, const char*, unsigned long);
#endif

namespace profwire::detail {

inline Status last_io_error() { return Status::from_errno(errno != 0 ? errno : EIO); }

// Writes to a new file beside the target, which commit() renames over it. A symbolic link is
// followed and the old file's permissions are kept. A device, a pipe or one of the process's own
// descriptors (/dev/stdout) cannot be replaced, so it is written directly.
class OutputFile {
 public:
  OutputFile() = default;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() {
    if (file_ != nullptr) static_cast<void>(std::fclose(file_));
    if (has_draft_) static_cast<void>(std::remove(text_of(draft_)));
  }

  Status open(const char* path) {
    errno = 0;
    if (!join(target_, path, std::strlen(path), "")) return Status(StatusCode::out_of_memory);
#if PROFWIRE_DETAIL_POSIX
    struct stat old {};
    const bool exists = ::stat(path, &old) == 0;
    if (!exists && errno != ENOENT) return last_io_error();
    if ((exists && !S_ISREG(old.st_mode)) || !follow_links()) {
      file_ = std::fopen(path, "ab");
      return file_ != nullptr ? Status() : last_io_error();
    }
    // A rename would replace even a file that the user has made read-only.
    if (exists && ::access(path, W_OK) != 0) return last_io_error();
    // Until it has the old file's permissions, the draft is for no one else to open.
    const Status status = open_draft(exists);
    if (!status.ok() || !exists) return status;
    const int draft = ::fileno(file_);
    // Only root may give a file away; anyone else keeps at least its group, if they are in it.
    [[maybe_unused]] const bool given = ::fchown(draft, old.st_uid, old.st_gid) == 0 ||
                                        ::fchown(draft, static_cast<uid_t>(-1), old.st_gid) == 0;
    return ::fchmod(draft, old.st_mode & 0777U) == 0 || errno == EPERM ? status : last_io_error();
#else
    return open_draft(false);
#endif
  }

  // Pre, for these three: open() succeeded, and commit() has not been called.
  std::FILE* stream() { return file_; }

  Status write(Bytes bytes) {
    const bool written =
        bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size();
    return written ? Status() : last_io_error();
  }

  Status commit() {
    if (std::fflush(file_) != 0 || std::ferror(file_) != 0) return last_io_error();
#if PROFWIRE_DETAIL_POSIX
    // Without this, a power cut could leave the new name on an empty file.
    if (has_draft_ && ::fsync(::fileno(file_)) != 0 && errno != EINVAL) return last_io_error();
#endif
    if (std::fclose(take(file_)) != 0) return last_io_error();
    if (has_draft_ && !replace(text_of(draft_), text_of(target_))) return last_io_error();
    has_draft_ = false;
    return {};
  }

 private:
  static const char* text_of(const HeapBuffer& path) {
    return reinterpret_cast<const char*>(path.data());
  }

  static bool join(HeapBuffer& path, const char* head, std::size_t head_size, const char* tail) {
    const std::size_t tail_size = std::strlen(tail) + 1;
    HeapBuffer joined;
    joined.resize(head_size + tail_size);
    if (joined.data() == nullptr) return false;
    std::memcpy(joined.data(), head, head_size);
    std::memcpy(joined.data() + head_size, tail, tail_size);
    path = static_cast<HeapBuffer&&>(joined);
    return true;
  }

  static bool replace(const char* from, const char* to) {
#if defined(_WIN32)
    constexpr unsigned long replace_existing = 1;
    return MoveFileExA(from, to, replace_existing) != 0;
#else
    return std::rename(from, to) == 0;
#endif
  }

  // Fails if the file exists.
  static std::FILE* create(const char* path, [[maybe_unused]] bool owner_only) {
#if PROFWIRE_DETAIL_POSIX
    const int descriptor = ::open(path, O_WRONLY | O_CREAT | O_EXCL, owner_only ? 0600 : 0666);
    if (descriptor < 0) return nullptr;
    std::FILE* const file = ::fdopen(descriptor, "wb");
    if (file == nullptr) {
      ::close(descriptor);
      ::unlink(path);
    }
    return file;
#else
    return std::fopen(path, "wbx");
#endif
  }

  // The length of the target's folder, with its last separator.
  std::size_t folder_size() const {
    std::size_t size = target_.size() - 1;
    const auto is_separator = [](char c) {
      return c == '/' || (!PROFWIRE_DETAIL_POSIX && c == '\\');
    };
    while (size != 0 && !is_separator(text_of(target_)[size - 1])) --size;
    return size;
  }

  // The name is short, so that it fits wherever the target's does.
  Status open_draft(bool owner_only) {
    for (unsigned attempt = 0; attempt < 10000; ++attempt) {
      char name[32];
      static_cast<void>(std::snprintf(name, sizeof name, ".profwire-%u.tmp", attempt));
      if (!join(draft_, text_of(target_), folder_size(), name)) {
        return Status(StatusCode::out_of_memory);
      }
      file_ = create(text_of(draft_), owner_only);
      has_draft_ = file_ != nullptr;
      if (has_draft_) return {};
      if (errno != EEXIST) break;
    }
    return last_io_error();
  }

#if PROFWIRE_DETAIL_POSIX
  // Leads target_ to the real file. False if that is reached through one of our own descriptors.
  bool follow_links() {
    char link[4096];
    for (int hops = 0; hops < 64; ++hops) {
      const char* const path = text_of(target_);
      if (std::strncmp(path, "/dev/fd/", 8) == 0 || std::strncmp(path, "/proc/self/fd/", 14) == 0) {
        return false;
      }
      const auto size = ::readlink(path, link, sizeof link - 1);
      if (size <= 0) break;
      link[size] = '\0';
      if (!join(target_, path, link[0] == '/' ? 0 : folder_size(), link)) break;
    }
    return true;
  }
#endif

  HeapBuffer target_;
  HeapBuffer draft_;
  std::FILE* file_ = nullptr;
  bool has_draft_ = false;
};

}  // namespace profwire::detail
