#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef NOGDI
#define NOGDI
#endif
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <process.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include <profwire/hosted/file.hpp>

#include "formats/common/text_encoding.hpp"
#include "tool/io/system.hpp"

namespace profwire::tool {
namespace {

HANDLE handle_of(std::FILE* stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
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
    const int width =
        has_size ? info.srWindow.Right - info.srWindow.Left + 1 : default_terminal_width;
    return {true, static_cast<std::size_t>(width), has_color_};
  }

 private:
  HANDLE screen_ =
      CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  DWORD old_mode_ = 0;
  bool has_color_ = false;
};

Status read_pieces(std::FILE* file, const std::function<bool(std::string_view)>& take) {
  // A COM port keeps the time-outs of the program that used it last. With none, a read waits until
  // its whole buffer is full, and with a total one a pause looks like the end. With an interval, a
  // read waits for the first byte and returns at the next pause. Any other file refuses them.
  constexpr DWORD milliseconds = 10;
  COMMTIMEOUTS timeouts{milliseconds, 0, 0, 0, 0};
  const bool is_a_port = SetCommTimeouts(handle_of(file), &timeouts) != 0;
  // A port may never pause, so it is read a few lines at a time.
  std::string room(is_a_port ? 256 : 1 << 16, '\0');
  for (;;) {
    const int size = _read(_fileno(file), room.data(), static_cast<unsigned>(room.size()));
    // A port that is unplugged fails with one of several errors, depending on its driver.
    if (size < 0 && !is_a_port) return detail::last_io_error();
    if (size <= 0 || !take({room.data(), static_cast<std::size_t>(size)})) return {};
  }
}

unsigned __stdcall start_job(void* job) {
  (*static_cast<std::function<void()>*>(job))();
  return 0;
}

}  // namespace

void prepare_streams() {
  for (std::FILE* const stream : {stdin, stdout, stderr}) {
    static_cast<void>(_setmode(_fileno(stream), _O_BINARY));
  }
}

// argv has lost any character that the ANSI code page lacks, so this reads the wide command line.
std::optional<std::vector<std::string>> arguments_of(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  if (words == nullptr) return std::nullopt;
  std::optional<std::vector<std::string>> arguments(std::in_place);
  for (int i = 1; i < count && arguments; ++i) {
    if (std::optional<std::string> word = detail::wide_to_utf8(words[i])) {
      arguments->push_back(std::move(*word));
    } else {
      arguments.reset();
    }
  }
  LocalFree(words);
  return arguments;
}

// raise() would exit with 3, which says that a gate failed.
void end_by_signal(int /*number*/) { std::exit(static_cast<int>(STATUS_CONTROL_C_EXIT)); }

Display query_display(std::FILE* stream) {
  // This tries an empty write, because GetConsoleMode fails for a console that was opened only for
  // writing, as CON is.
  DWORD written = 0;
  if (GetFileType(handle_of(stream)) != FILE_TYPE_CHAR ||
      WriteConsoleW(handle_of(stream), L"", 0, &written, nullptr) == 0) {
    return {};
  }
  static const Console console;
  return console.display();
}

// This works in any code page. The bytes after the last ASCII one stay for the next call. None stay
// at the end, since the tool's output ends with a newline.
bool show_on_terminal(std::FILE* stream, std::string& text) {
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  const auto size =
      static_cast<int>(text.rend() - std::find_if(text.rbegin(), text.rend(), is_ascii));
  std::wstring wide(text.size(), L'\0');
  auto left =
      static_cast<DWORD>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  text.erase(0, static_cast<std::size_t>(size));
  DWORD written = 0;
  for (const wchar_t* at = wide.data(); left != 0; at += written, left -= written) {
    if (WriteConsoleW(handle_of(stream), at, left, &written, nullptr) == 0) return false;
  }
  return true;
}

bool is_a_regular_file(std::FILE* file) { return detail::os::has_type(file, _S_IFREG); }

Status read_live_stream(const std::string& path, Interrupt /*interrupt*/,
                        const std::function<bool(std::string_view)>& take) {
  if (path == "-") return read_pieces(stdin, take);
  std::FILE* const file = detail::os::open_to_read(std::filesystem::u8path(path));
  if (file == nullptr) return detail::last_io_error();
  const Status status = read_pieces(file, take);
  static_cast<void>(std::fclose(file));
  return status;
}

bool run_on_thread(std::function<void()> work, std::size_t stack_size) {
  const auto size = static_cast<unsigned>(stack_size);
  if (size != stack_size) return false;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto thread = reinterpret_cast<HANDLE>(
      _beginthreadex(nullptr, size, start_job, &work, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (thread == nullptr) return false;
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
  return true;
}

}  // namespace profwire::tool
#endif
