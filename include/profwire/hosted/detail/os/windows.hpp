// The functions of system.hpp on Windows, over its C runtime.
#pragma once

#if defined(_WIN32)

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cwchar>
#include <filesystem>
#include <string>

#include <profwire/hosted/detail/file_name.hpp>
#include <profwire/hosted/detail/io_error.hpp>

namespace profwire::detail::os {

namespace fs = std::filesystem;

// The full name of NUL, CON and their kin is in \\.\ too. fs::status could connect to a pipe.
inline bool is_device(FileName name) {
  char narrow[260];  // a name that does not fit is a file's
  wchar_t wide[260];
  return name.wide() != nullptr
             ? ::_wfullpath(wide, name.wide(), 260) && std::wcsncmp(wide, LR"(\\.\)", 4) == 0
             : ::_fullpath(narrow, name.narrow(), 260) && std::strncmp(narrow, R"(\\.\)", 4) == 0;
}

// A narrow name is in the user's code page, or in UTF-8 if the C locale is. MinGW's fs::path would
// always take it for UTF-8, and throw if it is not.
inline bool to_path(FileName name, fs::path& path) {
  if (name.wide() != nullptr) {
    path = name.wide();
    return true;
  }
  const char* const narrow = name.narrow();
  std::wstring wide(narrow, narrow + std::strlen(narrow));
  if (std::any_of(wide.begin(), wide.end(), [](wchar_t c) { return c > 0x7F; })) {
    const _locale_t locale =
        ::_create_locale(LC_CTYPE, ___lc_codepage_func() == 65001 ? ".utf8" : "");
    const std::size_t size =
        locale ? ::_mbstowcs_l(wide.data(), narrow, wide.size(), locale) : SIZE_MAX;
    ::_free_locale(locale);
    if (size != SIZE_MAX) wide.resize(size);
    // The runtime does not tell fopen's code page, but it does tell which file fopen finds.
    if (size == SIZE_MAX ||
        (!is_device(name) && ::_access(narrow, 0) != ::_waccess(wide.c_str(), 0))) {
      errno = EILSEQ;
      return false;
    }
  }
  path = wide;
  return true;
}

// fopen has no mode that writes without creating, and msvcrt's none that only creates.
inline std::FILE* open_stream(FileName name, int flags) {
  constexpr int mode = _S_IREAD | _S_IWRITE;
  const int descriptor = name.wide() != nullptr ? ::_wopen(name.wide(), flags | _O_BINARY, mode)
                                                : ::_open(name.narrow(), flags | _O_BINARY, mode);
  if (descriptor >= 0) {
    std::FILE* const file = ::_fdopen(descriptor, flags == _O_RDONLY ? "rb" : "wb");
    if (file == nullptr) ::_close(descriptor);
    return file;
  }
  // The runtime has no errno for a busy pipe or for a folder.
  constexpr unsigned long pipe_is_busy = 231;
  if (errno == EINVAL && _doserrno == pipe_is_busy) errno = EBUSY;
  if (errno == EACCES) {
    fs::path path;
    std::error_code error;
    const bool is_folder = to_path(name, path) && fs::is_directory(path, error);
    errno = !is_folder ? EACCES : (flags & _O_EXCL) != 0 ? EEXIST : EISDIR;
  }
  return nullptr;
}

inline std::FILE* open_to_read(FileName name) { return open_stream(name, _O_RDONLY); }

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
  std::FILE* const old = open_stream(name, _O_WRONLY);
  if (old == nullptr) return errno == ENOENT && !is_device(name) && to_path(name, target);
  if (!has_type(old, _S_IFREG)) {
    device = old;
    return true;
  }
  static_cast<void>(std::fclose(old));
  constexpr int may_write = 2;  // under Wine, root can open even a file that is read-only
  return to_path(name, target) && ::_waccess(target.c_str(), may_write) == 0;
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
