// The functions of system.hpp on Windows, over its C runtime.
#pragma once

#include <fcntl.h>
#include <io.h>
#include <share.h>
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

// Neither the C runtime nor MinGW's <filesystem> can widen a name as fopen does, follow a link or
// copy permissions. These are declared here, since <windows.h> would bring its macros to all users.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
__declspec(dllimport) int __stdcall AreFileApisANSI();
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char*, int,
                                                        wchar_t*, int);
__declspec(dllimport) unsigned long __stdcall GetFinalPathNameByHandleW(void*, wchar_t*,
                                                                        unsigned long,
                                                                        unsigned long);
__declspec(dllimport) int __stdcall GetFileSecurityW(const wchar_t*, unsigned long, void*,
                                                     unsigned long, unsigned long*);
__declspec(dllimport) int __stdcall SetFileSecurityW(const wchar_t*, unsigned long, void*);
}
// NOLINTEND(readability-identifier-naming)

// The last two are in advapi32, which MinGW links unasked and Microsoft's compiler does not.
#ifdef _MSC_VER
#pragma comment(lib, "advapi32")
#endif

namespace profwire::detail::os {

namespace fs = std::filesystem;
using Path = fs::path;

inline bool to_path(FileName name, Path& path) {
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
  Path path;
  wchar_t full[260];  // a name that does not fit is a file's
  return to_path(name, path) && ::_wfullpath(full, path.c_str(), 260) != nullptr &&
         std::wcsncmp(full, LR"(\\.\)", 4) == 0;
}

// fopen has no mode that writes without creating, and msvcrt's none that only creates.
inline std::FILE* open_stream(const Path& path, int flags, int sharing = _SH_DENYNO) {
  const int descriptor = ::_wsopen(path.c_str(), flags | _O_BINARY, sharing, _S_IREAD | _S_IWRITE);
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
  Path path;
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

// Makes `path` the name of the open file with every link followed, unless its driver cannot tell.
inline void follow_links(std::FILE* file, Path& path) {
  constexpr unsigned long longest = 32768;
  std::wstring name(longest, L'\0');
  void* const handle = reinterpret_cast<void*>(::_get_osfhandle(::_fileno(file)));
  const unsigned long size = ::GetFinalPathNameByHandleW(handle, name.data(), longest, 0);
  if (size != 0 && size < longest) path = name.c_str();
}

// Only an open file shows every kind of device, and a pipe must be opened only once.
inline bool find_target(FileName name, Path& target, std::FILE*& device) {
  if (!to_path(name, target)) return false;
  std::FILE* const old = open_stream(target, _O_WRONLY);
  if (old == nullptr) return errno == ENOENT && !is_device(target);
  if (!has_type(old, _S_IFREG)) {
    device = old;
    return true;
  }
  follow_links(old, target);
  static_cast<void>(std::fclose(old));
  constexpr int may_write = 2;  // under Wine, root can open even a file that is read-only
  return ::_waccess(target.c_str(), may_write) == 0;
}

inline Path beside(Path neighbour, const char* name) { return neighbour.replace_filename(name); }
inline void remove_file(const Path& path) { ::_wremove(path.c_str()); }

inline bool replace_file(const Path& temporary, const Path& target) {
  std::error_code error;
  fs::rename(temporary, target, error);
  errno = error.default_error_condition().value();
  return !error;
}

inline constexpr unsigned long access_list = 4;  // DACL_SECURITY_INFORMATION

// Empty if there is no such file, or its file system has no permissions.
inline std::string permissions_of(const Path& path) {
  unsigned long size = 0;
  ::GetFileSecurityW(path.c_str(), access_list, nullptr, 0, &size);
  std::string bytes(size, '\0');
  return ::GetFileSecurityW(path.c_str(), access_list, bytes.data(), size, &size) != 0 ? bytes : "";
}

// ReplaceFileW would keep the permissions too, but it can fail with the old file already gone.
inline std::FILE* create_temporary(const Path& temporary, const Path& target) {
  // It starts with its folder's permissions, so it is for no one else to open.
  std::FILE* const file = open_stream(temporary, _O_WRONLY | _O_CREAT | _O_EXCL, _SH_DENYRW);
  if (file == nullptr) return nullptr;
  // A shared folder may let us write files, but not set their permissions.
  std::string old = permissions_of(target);
  if (old.empty() || old == permissions_of(temporary)) return file;
  if (::SetFileSecurityW(temporary.c_str(), access_list, old.data()) != 0) return file;
  static_cast<void>(std::fclose(file));
  remove_file(temporary);
  errno = EACCES;
  return nullptr;
}

inline Status last_write_error(std::FILE* file) {
  const Status status = last_io_error();
  const bool is_closed = status.system_error() == EINVAL && has_type(file, _S_IFIFO);
  return is_closed ? Status::from_errno(EPIPE) : status;
}

inline bool sync_to_disk(std::FILE* file) { return ::_commit(::_fileno(file)) == 0; }

}  // namespace profwire::detail::os
