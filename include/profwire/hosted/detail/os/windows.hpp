// The functions of system.hpp on Windows.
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

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/path_buffer.hpp>

// Declared here, since <windows.h> would bring its macros to every user.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
__declspec(dllimport) int __stdcall AreFileApisANSI();
__declspec(dllimport) unsigned long __stdcall GetFileAttributesW(const wchar_t*);
__declspec(dllimport) unsigned long __stdcall GetFileType(void*);
__declspec(dllimport) unsigned long __stdcall GetFullPathNameW(const wchar_t*, unsigned long,
                                                               wchar_t*, wchar_t**);
__declspec(dllimport) unsigned long __stdcall GetLastError();
__declspec(dllimport) int __stdcall MoveFileExW(const wchar_t*, const wchar_t*, unsigned long);
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char*, int,
                                                        wchar_t*, int);
}
// NOLINTEND(readability-identifier-naming)

namespace profwire::detail::os {

// The C runtime has no public function for this.
inline int errno_for(unsigned long windows_error) {
  switch (windows_error) {
    case 2:                         // ERROR_FILE_NOT_FOUND
    case 3: return ENOENT;          // ERROR_PATH_NOT_FOUND
    case 5:                         // ERROR_ACCESS_DENIED
    case 32:                        // ERROR_SHARING_VIOLATION
    case 33: return EACCES;         // ERROR_LOCK_VIOLATION
    case 19: return EROFS;          // ERROR_WRITE_PROTECT
    case 39:                        // ERROR_HANDLE_DISK_FULL
    case 112: return ENOSPC;        // ERROR_DISK_FULL
    case 87:                        // ERROR_INVALID_PARAMETER
    case 123: return EINVAL;        // ERROR_INVALID_NAME
    case 206: return ENAMETOOLONG;  // ERROR_FILENAME_EXCED_RANGE
    case 231: return EBUSY;         // ERROR_PIPE_BUSY
    case 109:                       // ERROR_BROKEN_PIPE
    case 232:                       // ERROR_NO_DATA
    case 233: return EPIPE;         // ERROR_PIPE_NOT_CONNECTED
    case 1113: return EILSEQ;       // ERROR_NO_UNICODE_TRANSLATION
    default: return EIO;
  }
}

// Passes on whether a call of Windows' own succeeded, and sets errno if it did not.
inline bool with_errno(bool succeeded) {
  if (!succeeded) errno = errno_for(::GetLastError());
  return succeeded;
}

// After a call of the C runtime has failed. It makes EINVAL of any code that it does not know.
inline int exact_errno() {
  return errno == EINVAL && _doserrno != 0 ? errno_for(_doserrno) : errno;
}

// The code page in which fopen reads a name.
inline unsigned code_page_of_names() {
  constexpr unsigned ansi = 0;
  constexpr unsigned oem = 1;
  constexpr unsigned utf8 = 65001;
  if (___lc_codepage_func() == utf8) return utf8;
  return ::AreFileApisANSI() != 0 ? ansi : oem;
}

inline bool widen(const char* name, unsigned code_page, PathBuffer& path) {
  constexpr unsigned long refuse_invalid = 8;  // MB_ERR_INVALID_CHARS
  const auto convert = [&](wchar_t* to, int room) {
    return ::MultiByteToWideChar(code_page, refuse_invalid, name, -1, to, room);
  };
  const int size = convert(nullptr, 0);
  return with_errno(size != 0) && path.resize(static_cast<std::size_t>(size) - 1) &&
         with_errno(convert(path.data(), size) != 0);
}

inline bool path_of(FileName name, PathBuffer& path) {
  return name.wide() != nullptr ? path.assign(name.wide())
                                : widen(name.narrow(), code_page_of_names(), path);
}

// The full name of NUL, CON and their kin is in \\.\ too.
inline bool is_device(FileName name) {
  PathBuffer path;
  wchar_t full[260] = {};  // a name that does not fit leaves this empty, and is a file's
  if (path_of(name, path)) ::GetFullPathNameW(path.c_str(), 260, full, nullptr);
  return std::wcsncmp(full, LR"(\\.\)", 4) == 0;
}

enum class FileAttribute : unsigned long { read_only = 1, folder = 0x10 };

inline bool has_attribute(const PathBuffer& path, FileAttribute attribute) {
  constexpr unsigned long unknown = 0xFFFFFFFF;  // INVALID_FILE_ATTRIBUTES
  const unsigned long attributes = ::GetFileAttributesW(path.c_str());
  return attributes != unknown && (attributes & static_cast<unsigned long>(attribute)) != 0;
}

inline void* handle_of(std::FILE* file) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<void*>(::_get_osfhandle(::_fileno(file)));
}

// Under Wine, a pipe that closes in the middle of a write takes a part of it and gives no error
// code.
inline int write_error(std::FILE* file) {
  constexpr unsigned long pipe = 3;  // FILE_TYPE_PIPE
  const bool has_no_code = errno == EINVAL && _doserrno == 0;
  const int error = exact_errno();
  return has_no_code && ::GetFileType(handle_of(file)) == pipe ? EPIPE : error;
}

inline bool is_on_disk(std::FILE* file) {
  constexpr unsigned long disk = 1;  // FILE_TYPE_DISK
  return ::GetFileType(handle_of(file)) == disk;
}

// fopen has no mode that writes without creating, and msvcrt's none that only creates.
inline std::FILE* open_stream(const PathBuffer& path, int flags) {
  const bool creates = (flags & _O_CREAT) != 0;
  const int descriptor = ::_wopen(path.c_str(), flags | _O_BINARY, _S_IREAD | _S_IWRITE);
  if (descriptor < 0) {
    errno = exact_errno();
    // Windows has no error of its own for a folder.
    if (errno != EBUSY && has_attribute(path, FileAttribute::folder)) {
      errno = creates ? EEXIST : EISDIR;
    }
    return nullptr;
  }
  std::FILE* const file = ::_fdopen(descriptor, flags == _O_RDONLY ? "rb" : "wb");
  if (file == nullptr) {
    ::_close(descriptor);
    if (creates) ::_wremove(path.c_str());
  }
  return file;
}

inline std::FILE* open_to_read(FileName name) {
  PathBuffer path;
  return path_of(name, path) ? open_stream(path, _O_RDONLY) : nullptr;
}

inline std::uint64_t size_hint(std::FILE* file) {
  const std::int64_t size = is_on_disk(file) ? ::_filelengthi64(::_fileno(file)) : 0;
  return size > 0 ? static_cast<std::uint64_t>(size) : 0;
}

// Only an open handle shows every kind of device, and a pipe must be opened only once.
inline bool find_target(FileName name, PathBuffer& target, std::FILE*& device) {
  if (!path_of(name, target)) return false;
  std::FILE* const old = open_stream(target, _O_WRONLY);
  if (old == nullptr) return errno == ENOENT && !is_device(name);
  if (!is_on_disk(old)) {
    device = old;
    return true;
  }
  static_cast<void>(std::fclose(old));
  // Under Wine, root can open even such a file.
  if (!has_attribute(target, FileAttribute::read_only)) return true;
  errno = EACCES;
  return false;
}

inline std::FILE* create_temporary(const PathBuffer& temporary, const PathBuffer& /*target*/) {
  return open_stream(temporary, _O_WRONLY | _O_CREAT | _O_EXCL);
}

inline bool sync_to_disk(std::FILE* file) { return ::_commit(::_fileno(file)) == 0; }

inline bool replace_file(const PathBuffer& temporary, const PathBuffer& target) {
  constexpr unsigned long replace_existing = 1;  // MOVEFILE_REPLACE_EXISTING
  return with_errno(::MoveFileExW(temporary.c_str(), target.c_str(), replace_existing) != 0);
}

inline void remove_file(const PathBuffer& path) { ::_wremove(path.c_str()); }

}  // namespace profwire::detail::os

#endif
