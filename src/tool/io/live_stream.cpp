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

#include "tool/io/windows_api.hpp"
#else
#include <sys/select.h>
#include <unistd.h>
#endif

#include <profwire/hosted/file.hpp>

namespace profwire::tool {
namespace {

constexpr unsigned largest_piece = 1 << 16;

#if defined(_WIN32)
bool is_a_stream(std::FILE* file) { return !detail::os::has_type(file, _S_IFREG); }
std::FILE* open_input(const std::filesystem::path& path) { return detail::os::open_to_read(path); }

// A COM port keeps the time-outs of the program that used it last. With none, a read waits until
// its whole buffer is full, and with a total one a pause looks like the end. With only an interval,
// a read waits for the first byte and returns at the next pause. Any other file refuses them.
bool prepare_port(std::FILE* file) {
  constexpr DWORD milliseconds = 10;
  COMMTIMEOUTS timeouts{milliseconds, 0, 0, 0, 0};
  return SetCommTimeouts(handle_of(file), &timeouts) != 0;
}

// A port that is unplugged fails with one of several errors, depending on its driver.
long read_some(std::FILE* file, bool is_a_port, char* room) {
  constexpr unsigned few_lines = 256;  // for a port that never pauses
  const long size = _read(_fileno(file), room, is_a_port ? few_lines : largest_piece);
  return size < 0 && is_a_port ? 0 : size;
}

void catch_interrupts() {}
bool wait_for_input(std::FILE* /*file*/) { return true; }
#else
mode_t mode_of(std::FILE* file) {
  struct stat info {};
  return ::fstat(::fileno(file), &info) == 0 ? info.st_mode : 0;
}

bool is_a_stream(std::FILE* file) { return !S_ISREG(mode_of(file)); }
bool prepare_port(std::FILE* file) { return S_ISCHR(mode_of(file)); }

// O_NOCTTY keeps a serial port from becoming the controlling terminal, whose hang-up would kill the
// process. Without O_NONBLOCK, open() waits for a FIFO's writer or a port's carrier, and no
// interrupt is seen until then.
std::FILE* open_input(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_NOCTTY | O_NONBLOCK);
  if (descriptor >= FD_SETSIZE) {
    ::close(descriptor);
    errno = EMFILE;
    return nullptr;
  }
  return descriptor >= 0 ? ::fdopen(descriptor, "rb") : nullptr;
}

// A port's hang-up is the end of its input.
long read_some(std::FILE* file, bool is_a_port, char* room) {
  const long size = ::read(::fileno(file), room, largest_piece);
  return size < 0 && is_a_port && (errno == EIO || errno == ENXIO || errno == ENODEV) ? 0 : size;
}

std::atomic<bool> is_interrupted{false};

// A process that is stuck in a write does not look at the flag. The alarm then ends it, and so does
// a second signal, since SA_RESETHAND catches each only once.
void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) {
    struct sigaction action {};
    if (::sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_handler = [](int /*number*/) {
      constexpr unsigned seconds = 5;
      is_interrupted = true;
      ::alarm(seconds);
    };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    ::sigaction(number, &action, nullptr);
  }
}

// Waits until the file can be read, and returns false after an interrupt. The signal may go to
// another thread and not wake select(), so the wait has a timeout. poll() would not do, since on
// macOS it does not support devices.
bool wait_for_input(std::FILE* file) {
  constexpr int microseconds = 200'000;
  const int descriptor = ::fileno(file);
  while (!is_interrupted) {
    fd_set inputs;
    FD_ZERO(&inputs);
    FD_SET(descriptor, &inputs);
    timeval timeout{0, microseconds};
    const int ready = ::select(descriptor + 1, &inputs, nullptr, nullptr, &timeout);
    if (ready > 0 || (ready < 0 && errno != EINTR)) break;
  }
  return !is_interrupted;
}
#endif

Status read_pieces(std::FILE* file, const std::function<bool(std::string_view)>& take) {
  const bool is_a_port = prepare_port(file);
  std::string room(largest_piece, '\0');
  for (;;) {
    if (!wait_for_input(file)) return Status::from_errno(EINTR);
    const long size = read_some(file, is_a_port, room.data());
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (size == 0) return {};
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
