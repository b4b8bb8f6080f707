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
//                                Opens a new file with the permissions of `target`, if that
//                                exists. Fails with EEXIST if the name is taken.
//   last_write_error(file)       After fwrite or fflush has failed: EPIPE for a closed pipe.
//   sync_to_disk(file)           Waits until what was flushed is on the disk.
//   beside(path, name), replace_file(temporary, target) and remove_file(path), on their type Path.
#pragma once

#include <profwire/wire/detail/build.hpp>

#if defined(_WIN32)
#include <profwire/hosted/detail/os/windows.hpp>
#elif PROFWIRE_DETAIL_HAS_OS
#include <profwire/hosted/detail/os/posix.hpp>
#else
#include <profwire/hosted/detail/os/plain_c.hpp>
#endif
