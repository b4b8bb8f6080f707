// What reading and replacing a file asks of the system. Each header in os/ defines these, in the
// namespace `os`, for one kind of system. What returns false or null leaves the cause in errno.
//
//   write_error(file)            errno, after a write has failed: EPIPE for a closed pipe.
//   is_device(name)              Whether it is a pipe or a device, which may block for ever.
//                                Nothing is opened.
//   open_to_read(name)
//   size_hint(file)              The size of a regular file, and otherwise 0.
//   find_target(name, target, device)
//                                Opens `device` if the name is of something that cannot be
//                                replaced, and otherwise sets `target` to the file to make or
//                                replace. Fails for a folder, and for a file that is read-only.
//   create_temporary(temporary, target)
//                                Opens a new file. Fails with EEXIST if the name is taken.
//   sync_to_disk(file)           Waits until what was flushed is on the disk.
//   replace_file(temporary, target)
//   remove_file(path)
#pragma once

#include <cerrno>
#include <cstdio>

#include <profwire/hosted/detail/os/plain_c.hpp>
#include <profwire/hosted/detail/os/posix.hpp>
#include <profwire/hosted/detail/os/windows.hpp>
#include <profwire/values/status.hpp>

namespace profwire::detail {

inline Status last_io_error() { return Status::from_errno(errno != 0 ? errno : EIO); }

// Whether a read came up short at the end, and not by a failure. Windows does not mark every one.
inline bool has_ended(std::FILE* file) { return std::feof(file) != 0 && std::ferror(file) == 0; }

// After fwrite or fflush has failed.
inline Status last_write_error(std::FILE* file) {
  return Status::from_errno(errno != 0 ? os::write_error(file) : EIO);
}

}  // namespace profwire::detail
