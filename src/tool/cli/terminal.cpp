#include "tool/cli/terminal.hpp"

#include <cstdlib>
#include <optional>
#include <string_view>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

#include "tool/cli/quantity.hpp"

namespace profwire::tool {
namespace {

std::string_view environment_value(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

#if defined(_WIN32)
Display ask_the_system(std::FILE* stream) {
  const auto console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  CONSOLE_SCREEN_BUFFER_INFO info;
  DWORD mode = 0;
  if (!GetConsoleMode(console, &mode) || !GetConsoleScreenBufferInfo(console, &info)) return {};
  SetConsoleOutputCP(CP_UTF8);
  return {true,
          static_cast<std::size_t>(info.srWindow.Right - info.srWindow.Left + 1),
          SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0};
}
#else
Display ask_the_system(std::FILE* stream) {
  if (::isatty(::fileno(stream)) == 0) return {};
  winsize size{};
  const bool has_size = ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col != 0;
  return {true, has_size ? size.ws_col : std::size_t{80}, true};
}
#endif

}  // namespace

Display display_of(std::FILE* stream) {
  Display display = ask_the_system(stream);
  const std::optional<std::uint64_t> columns = parse_count(environment_value("COLUMNS"));
  if (columns && *columns != 0 && *columns <= 0xFFFF) {
    display.width = static_cast<std::size_t>(*columns);
  }
  if (!environment_value("NO_COLOR").empty() || environment_value("TERM") == "dumb") {
    display.color = false;
  }
  return display;
}

void use_binary_streams() {
#if defined(_WIN32)
  static_cast<void>(_setmode(_fileno(stdin), _O_BINARY));
  static_cast<void>(_setmode(_fileno(stdout), _O_BINARY));
#endif
}

}  // namespace profwire::tool
