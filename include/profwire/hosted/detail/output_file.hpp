// A file that is replaced whole or not at all.
#pragma once

#include <cerrno>
#include <cstdio>

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/path_buffer.hpp>
#include <profwire/hosted/detail/system.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire::detail {

// Writes to a new file beside the target, which commit() renames over it. A device or a pipe cannot
// be replaced, so it is written directly.
class OutputFile {
 public:
  OutputFile() = default;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() {
    if (file_ != nullptr) static_cast<void>(std::fclose(file_));
    if (has_temporary_) os::remove_file(temporary_);
  }

  Status open(FileName name) {
    errno = 0;
    if (os::find_target(name, target_, file_) && (file_ != nullptr || open_temporary())) return {};
    return errno == ENOMEM ? Status(StatusCode::out_of_memory) : last_io_error();
  }

  // stream(), write() and commit() may be called only after open() has succeeded, and until
  // commit().
  std::FILE* stream() { return file_; }

  Status write(Bytes bytes) {
    const bool written =
        bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size();
    return written ? Status() : last_write_error(file_);
  }

  Status commit() {
    if (std::fflush(file_) != 0 || std::ferror(file_) != 0) return last_write_error(file_);
    // Without this, a power cut could leave the new name on an empty file.
    if (has_temporary_ && !os::sync_to_disk(file_)) return last_io_error();
    if (std::fclose(take(file_)) != 0) return last_io_error();
    if (has_temporary_ && !os::replace_file(temporary_, target_)) return last_io_error();
    has_temporary_ = false;
    return {};
  }

 private:
  // The name is short, so that it fits wherever the target's does.
  bool open_temporary() {
    for (unsigned attempt = 0; attempt < 10000; ++attempt) {
      char name[32];
      static_cast<void>(std::snprintf(name, sizeof name, ".profwire-%u.tmp", attempt));
      if (!temporary_.assign_beside(target_, name)) break;
      file_ = os::create_temporary(temporary_, target_);
      if (file_ != nullptr || errno != EEXIST) break;
    }
    has_temporary_ = file_ != nullptr;
    return has_temporary_;
  }

  PathBuffer target_;
  PathBuffer temporary_;
  std::FILE* file_ = nullptr;
  bool has_temporary_ = false;
};

}  // namespace profwire::detail
