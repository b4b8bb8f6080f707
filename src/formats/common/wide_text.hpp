// Converts Windows' UTF-16 strings to UTF-8. On other systems this header is empty.
#pragma once

#if defined(_WIN32)

#include <cstddef>
#include <optional>
#include <string>

// Declared here, since the macros of <windows.h> would reach the rest of a unity build.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __declspec(dllimport) int __stdcall WideCharToMultiByte(unsigned, unsigned long,
                                                                   const wchar_t*, int, char*, int,
                                                                   const char*, int*);

namespace profwire::detail {

// Returns nullopt if the text has an unpaired surrogate.
inline std::optional<std::string> wide_to_utf8(const wchar_t* text) {
  constexpr unsigned utf8 = 65001;                // CP_UTF8
  constexpr unsigned long refuse_invalid = 0x80;  // WC_ERR_INVALID_CHARS
  const auto convert = [&](char* to, int room) {
    return ::WideCharToMultiByte(utf8, refuse_invalid, text, -1, to, room, nullptr, nullptr);
  };
  const int size = convert(nullptr, 0);
  if (size == 0) return std::nullopt;
  std::string bytes(static_cast<std::size_t>(size), '\0');
  convert(bytes.data(), size);
  bytes.pop_back();
  return bytes;
}

}  // namespace profwire::detail

#endif
