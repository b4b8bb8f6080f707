#include "tool/io/live_stream.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>

#if defined(_WIN32)
#include <io.h>
#else
#include <poll.h>
#include <unistd.h>
#endif

#include <profwire/hosted/file.hpp>

namespace profwire::tool {
namespace {

constexpr unsigned largest_piece = 1 << 16;

#if defined(_WIN32)
bool is_a_stream(std::FILE* file) { return !detail::os::has_type(file, _S_IFREG); }
bool can_hang_up(std::FILE* /*file*/) { return false; }
std::FILE* open_input(const std::filesystem::path& path) { return detail::os::open_to_read(path); }
long read_some(std::FILE* file, char* room) { return _read(_fileno(file), room, largest_piece); }
void catch_interrupts() {}
bool wait_for_input(std::FILE* /*file*/) { return true; }
#else
mode_t mode_of(std::FILE* file) {
  struct stat info {};
  return ::fstat(::fileno(file), &info) == 0 ? info.st_mode : 0;
}

bool is_a_stream(std::FILE* file) { return !S_ISREG(mode_of(file)); }
bool can_hang_up(std::FILE* file) { return S_ISCHR(mode_of(file)); }

// O_NOCTTY keeps a serial port from becoming the controlling terminal, whose hang-up would kill the
// process.
std::FILE* open_input(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_NOCTTY);
  return descriptor >= 0 ? ::fdopen(descriptor, "rb") : nullptr;
}

long read_some(std::FILE* file, char* room) { return ::read(::fileno(file), room, largest_piece); }

std::atomic<bool> is_interrupted{false};

// SA_RESETHAND catches each signal only once, so that a second one still ends a process that is
// stuck in a write.
void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) {
    struct sigaction action {};
    if (::sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = [](int /*number*/) { is_interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    ::sigaction(number, &action, nullptr);
  }
}

// Waits until the file can be read, and returns false after an interrupt. The signal may go to
// another thread and not wake poll(), so the wait has a timeout.
bool wait_for_input(std::FILE* file) {
  constexpr int milliseconds = 200;
  pollfd input{::fileno(file), POLLIN, 0};
  while (!is_interrupted) {
    const int ready = ::poll(&input, 1, milliseconds);
    if (ready > 0 || (ready < 0 && errno != EINTR)) break;
  }
  return !is_interrupted;
}
#endif

Status read_pieces(std::FILE* file, const std::function<bool(std::string_view)>& take) {
  const bool is_a_port = can_hang_up(file);
  std::string room(largest_piece, '\0');
  for (;;) {
    if (!wait_for_input(file)) return Status::from_errno(EINTR);
    const long size = read_some(file, room.data());
    if (size < 0 && errno == EINTR) continue;
    const bool has_hung_up =
        size < 0 && is_a_port && (errno == EIO || errno == ENXIO || errno == ENODEV);
    if (size == 0 || has_hung_up) return {};
    if (size < 0) return detail::last_io_error();
    if (!take({room.data(), static_cast<std::size_t>(size)})) return {};
  }
}

}  // namespace

bool is_live_stream(const std::string& path) {
  return path == "-" ? is_a_stream(stdin) : detail::os::is_device(std::filesystem::u8path(path));
}

Status read_live_stream(const std::string& path, Interrupt interrupt,
                        const std::function<bool(std::string_view)>& take) {
  if (interrupt == Interrupt::ends_the_input) catch_interrupts();
  if (path == "-") return read_pieces(stdin, take);
  const std::filesystem::path name = std::filesystem::u8path(path);
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> file(open_input(name), close);
  return file != nullptr ? read_pieces(file.get(), take) : detail::last_io_error();
}

}  // namespace profwire::tool
