// How a call of <cstdio> failed.
#pragma once

#include <cerrno>
#include <cstdio>

#include <profwire/values/status.hpp>

namespace profwire::detail {

inline Status last_io_error() { return Status::from_errno(errno != 0 ? errno : EIO); }

// Whether a read came up short at the end, and not by a failure. Windows does not mark every one.
inline bool has_ended(std::FILE* file) { return std::feof(file) != 0 && std::ferror(file) == 0; }

}  // namespace profwire::detail
