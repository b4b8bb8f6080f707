// A file that is replaced whole or not at all.
#pragma once

#include <cerrno>
#include <cstdio>

#include <profwire/hosted/detail/system.hpp>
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
    if (!temporary_.empty()) os::remove_file(temporary_);
  }

  Status open(FileName name) {
    if (!os::find_target(name, target_, file_)) return last_io_error();
    // The temporary's name is short, so that it fits wherever the target's does.
    for (int attempt = 0; file_ == nullptr; ++attempt) {
      char short_name[32];
      static_cast<void>(std::snprintf(short_name, sizeof short_name, ".profwire-%d.tmp", attempt));
      os::Path path = os::beside(target_, short_name);
      file_ = os::create_temporary(path, target_);
      if (file_ == nullptr && (errno != EEXIST || attempt == 9999)) return last_io_error();
      if (file_ != nullptr) temporary_.swap(path);
    }
    return {};
  }

  // stream(), write() and commit() may be called only after open() has succeeded, and until
  // commit().
  std::FILE* stream() { return file_; }

  Status write(Bytes bytes) {
    const bool written =
        bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size();
    return written ? Status() : os::last_write_error(file_);
  }

  Status commit() {
    if (std::fflush(file_) != 0 || std::ferror(file_) != 0) return os::last_write_error(file_);
    // Without this, a power cut could leave the new name on an empty file.
    if (!temporary_.empty() && !os::sync_to_disk(file_)) return last_io_error();
    if (std::fclose(take(file_)) != 0) return last_io_error();
    if (!temporary_.empty() && !os::replace_file(temporary_, target_)) return last_io_error();
    temporary_.clear();
    return {};
  }

 private:
  os::Path target_;
  os::Path temporary_;  // empty if there is none
  std::FILE* file_ = nullptr;
};

}  // namespace profwire::detail
