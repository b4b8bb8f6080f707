#include "tool/io/terminal.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <optional>
#include <string_view>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>

#include "tool/io/windows_api.hpp"
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

#include <profwire/hosted/detail/system.hpp>

#include "tool/common/quantity.hpp"

namespace profwire::tool {
namespace {

// The width to assume for a terminal that does not tell its own.
constexpr int default_width = 80;
// A larger COLUMNS is ignored. Terminals report their width in 16 bits.
constexpr std::uint64_t max_width = 0xFFFF;

std::string_view environment_value(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

#if defined(_WIN32)
// This tries an empty write, because GetConsoleMode fails for a console that was opened only for
// writing, as CON is.
bool is_console(HANDLE handle) {
  DWORD written = 0;
  return GetFileType(handle) == FILE_TYPE_CHAR &&
         WriteConsoleW(handle, L"", 0, &written, nullptr) != 0;
}

// Switches on the console's escape codes. The setting would outlast the process, so the destructor
// restores it.
class Console {
 public:
  Console() {
    has_color_ = GetConsoleMode(screen_, &old_mode_) != 0 &&
                 SetConsoleMode(screen_, old_mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
  }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() {
    if (has_color_) SetConsoleMode(screen_, old_mode_);
    CloseHandle(screen_);
  }

  Display display() const {
    CONSOLE_SCREEN_BUFFER_INFO info;
    const bool has_size = GetConsoleScreenBufferInfo(screen_, &info) != 0;
    const int width = has_size ? info.srWindow.Right - info.srWindow.Left + 1 : default_width;
    return {true, static_cast<std::size_t>(width), has_color_};
  }

 private:
  HANDLE screen_ =
      CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  DWORD old_mode_ = 0;
  bool has_color_ = false;
};

Display query_display(std::FILE* stream) {
  if (!is_console(handle_of(stream))) return {};
  static const Console console;
  return console.display();
}

// Shows UTF-8 text, whatever the console's code page is. The bytes after the last ASCII one may be
// an incomplete character, so they stay in `text` for the next call. None stay at the end, since
// the tool's output ends with a newline.
bool show_on_console(HANDLE console, std::string& text) {
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  const auto size =
      static_cast<int>(text.rend() - std::find_if(text.rbegin(), text.rend(), is_ascii));
  std::wstring wide(text.size(), L'\0');
  auto left =
      static_cast<DWORD>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  text.erase(0, static_cast<std::size_t>(size));
  DWORD written = 0;
  for (const wchar_t* at = wide.data(); left != 0; at += written, left -= written) {
    if (WriteConsoleW(console, at, left, &written, nullptr) == 0) return false;
  }
  return true;
}
#else
Display query_display(std::FILE* stream) {
  if (::isatty(::fileno(stream)) == 0) return {};
  winsize size{};
  const bool has_size = ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col != 0;
  return {true, has_size ? size.ws_col : std::size_t{default_width}, true};
}
#endif

Display display_of(std::FILE* stream) {
  Display display = query_display(stream);
  const std::optional<std::uint64_t> columns = parse_count(environment_value("COLUMNS"));
  if (columns && *columns != 0 && *columns <= max_width) {
    display.width = static_cast<std::size_t>(*columns);
  }
  if (!environment_value("NO_COLOR").empty() || environment_value("TERM") == "dumb") {
    display.color = false;
  }
  return display;
}

}  // namespace

StreamDestination::StreamDestination(std::FILE* stream)
    : stream_(stream), display_(display_of(stream)) {}

Status StreamDestination::write(Bytes bytes) {
  if (bytes.empty()) return {};
#if defined(_WIN32)
  if (display_.is_terminal) {
    unfinished_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return show_on_console(handle_of(stream_), unfinished_) ? Status() : Status::from_errno(EIO);
  }
#endif
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size();
  return written ? Status() : detail::os::last_write_error(stream_);
}

Status StreamDestination::commit() {
  return std::fflush(stream_) == 0 ? Status() : detail::os::last_write_error(stream_);
}

void use_binary_streams() {
#if defined(_WIN32)
  static_cast<void>(_setmode(_fileno(stdin), _O_BINARY));
  static_cast<void>(_setmode(_fileno(stdout), _O_BINARY));
  static_cast<void>(_setmode(_fileno(stderr), _O_BINARY));
#endif
}

}  // namespace profwire::tool
