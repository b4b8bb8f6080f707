// What differs between systems when a file is read or replaced. Each header in os/ defines these in
// the namespace `os`. What returns false or null leaves the cause in errno.
//
//   is_device(name)              Whether it is a pipe or a device, which may block for ever.
//   open_to_read(name)
//   size_hint(file)              The size of a regular file, and otherwise 0.
//   find_target(name, target, device)
//                                Opens `device` if the name is of something that cannot be
//                                replaced, and otherwise sets `target` to the file to make or
//                                replace. Fails for a folder, and for a file that is read-only.
//   create_temporary(temporary, target)
//                                Opens a new file. Fails with EEXIST if the name is taken.
//   last_write_error(file)       After fwrite or fflush has failed: EPIPE for a closed pipe.
//   sync_to_disk(file)           Waits until what was flushed is on the disk.
#pragma once

#if !defined(_WIN32) && !defined(__unix__) && !defined(__APPLE__)
#include <profwire/hosted/detail/os/plain_c.hpp>
#else
#include <profwire/hosted/detail/os/posix.hpp>
#include <profwire/hosted/detail/os/windows.hpp>

namespace profwire::detail::os {

using Path = fs::path;

inline Path beside(Path neighbour, const char* name) { return neighbour.replace_filename(name); }

inline Status replace_file(const Path& temporary, const Path& target) {
  std::error_code error;
  fs::rename(temporary, target, error);
  return error ? Status::from_errno(error.default_error_condition().value()) : Status();
}

inline void remove_file(const Path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace profwire::detail::os
#endif
