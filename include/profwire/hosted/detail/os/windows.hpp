// The functions of system.hpp on Windows, over its C runtime.
#pragma once

#if defined(_WIN32)

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <cerrno>
#include <clocale>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <filesystem>
#include <string>

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/io_error.hpp>

// Neither the C runtime nor MinGW's fs::path can widen a name as fopen does. These are declared
// here, since <windows.h> would bring its macros to every user.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
__declspec(dllimport) int __stdcall AreFileApisANSI();
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char*, int,
                                                        wchar_t*, int);
}
// NOLINTEND(readability-identifier-naming)

namespace profwire::detail::os {

namespace fs = std::filesystem;

inline bool to_path(FileName name, fs::path& path) {
  if (name.wide() != nullptr) {
    path = name.wide();
    return true;
  }
  constexpr unsigned ansi = 0;
  constexpr unsigned oem = 1;
  constexpr unsigned utf8 = 65001;
  constexpr unsigned long refuse_invalid = 8;  // MB_ERR_INVALID_CHARS
  const unsigned code_page = ___lc_codepage_func() == utf8 ? utf8
                             : ::AreFileApisANSI()         ? ansi
                                                           : oem;
  std::wstring wide(std::char_traits<char>::length(name.narrow()) + 1, L'\0');
  const int room = static_cast<int>(wide.size());
  if (::MultiByteToWideChar(code_page, refuse_invalid, name.narrow(), -1, wide.data(), room) == 0) {
    errno = EILSEQ;
    return false;
  }
  path = wide.c_str();
  return true;
}

// The full name of NUL, CON and their kin is in \\.\ too. fs::status could connect to a pipe.
inline bool is_device(FileName name) {
  fs::path path;
  wchar_t full[260];  // a name that does not fit is a file's
  return to_path(name, path) && ::_wfullpath(full, path.c_str(), 260) != nullptr &&
         std::wcsncmp(full, LR"(\\.\)", 4) == 0;
}

// fopen has no mode that writes without creating, and msvcrt's none that only creates.
inline std::FILE* open_stream(const fs::path& path, int flags) {
  const int descriptor = ::_wopen(path.c_str(), flags | _O_BINARY, _S_IREAD | _S_IWRITE);
  if (descriptor >= 0) {
    std::FILE* const file = ::_fdopen(descriptor, flags == _O_RDONLY ? "rb" : "wb");
    if (file == nullptr) ::_close(descriptor);
    return file;
  }
  // The runtime has no errno for a busy pipe or for a folder.
  constexpr unsigned long pipe_is_busy = 231;
  if (errno == EINVAL && _doserrno == pipe_is_busy) errno = EBUSY;
  if (errno == EACCES) {
    std::error_code error;
    errno = !fs::is_directory(path, error) ? EACCES : (flags & _O_EXCL) != 0 ? EEXIST : EISDIR;
  }
  return nullptr;
}

inline std::FILE* open_to_read(FileName name) {
  fs::path path;
  return to_path(name, path) ? open_stream(path, _O_RDONLY) : nullptr;
}

inline bool has_type(std::FILE* file, int type) {
  struct _stat64 info {};
  return ::_fstat64(::_fileno(file), &info) == 0 && (info.st_mode & _S_IFMT) == type;
}

inline std::uint64_t size_hint(std::FILE* file) {
  const std::int64_t size = has_type(file, _S_IFREG) ? ::_filelengthi64(::_fileno(file)) : 0;
  return size > 0 ? static_cast<std::uint64_t>(size) : 0;
}

// Only an open file shows every kind of device, and a pipe must be opened only once.
inline bool find_target(FileName name, fs::path& target, std::FILE*& device) {
  if (!to_path(name, target)) return false;
  std::FILE* const old = open_stream(target, _O_WRONLY);
  if (old == nullptr) return errno == ENOENT && !is_device(target);
  if (!has_type(old, _S_IFREG)) {
    device = old;
    return true;
  }
  static_cast<void>(std::fclose(old));
  constexpr int may_write = 2;  // under Wine, root can open even a file that is read-only
  return ::_waccess(target.c_str(), may_write) == 0;
}

inline std::FILE* create_temporary(const fs::path& temporary, const fs::path& /*target*/) {
  return open_stream(temporary, _O_WRONLY | _O_CREAT | _O_EXCL);
}

inline Status last_write_error(std::FILE* file) {
  const Status status = last_io_error();
  const bool is_closed = status.system_error() == EINVAL && has_type(file, _S_IFIFO);
  return is_closed ? Status::from_errno(EPIPE) : status;
}

inline bool sync_to_disk(std::FILE* file) { return ::_commit(::_fileno(file)) == 0; }

}  // namespace profwire::detail::os

#endif
