#if !defined(_WIN32)
#include <fcntl.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include <profwire/hosted/detail/io_error.hpp>

#include "tool/io/system.hpp"

namespace profwire::tool {
namespace {

mode_t mode_of(int descriptor) {
  struct stat info {};
  return ::fstat(descriptor, &info) == 0 ? info.st_mode : 0;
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
bool wait_for_input(int descriptor) {
  constexpr int microseconds = 200'000;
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

Status read_pieces(int descriptor, const std::function<bool(std::string_view)>& take) {
  if (descriptor >= FD_SETSIZE) return Status::from_errno(EMFILE);
  const bool is_a_port = S_ISCHR(mode_of(descriptor));
  std::string room(std::size_t{1} << 16U, '\0');
  while (wait_for_input(descriptor)) {
    const ssize_t size = ::read(descriptor, room.data(), room.size());
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    // A port's hang-up is the end of its input.
    if (size < 0 && is_a_port && (errno == EIO || errno == ENXIO || errno == ENODEV)) return {};
    if (size < 0) return detail::last_io_error();
    if (size == 0 || !take({room.data(), static_cast<std::size_t>(size)})) return {};
  }
  return Status::from_errno(EINTR);
}

}  // namespace

void prepare_streams() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

std::optional<std::vector<std::string>> arguments_of(int argc, char** argv) {
  return std::vector<std::string>(argv + (argc != 0 ? 1 : 0), argv + argc);
}

void end_by_signal(int number) { static_cast<void>(std::raise(number)); }

Display query_display(std::FILE* stream) {
  if (::isatty(::fileno(stream)) == 0) return {};
  winsize size{};
  const bool has_size = ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col != 0;
  return {true, has_size ? size.ws_col : std::size_t{default_terminal_width}, true};
}

bool show_on_terminal(std::FILE* stream, std::string& text) {
  text.erase(0, std::fwrite(text.data(), 1, text.size(), stream));
  return text.empty();
}

bool is_a_regular_file(std::FILE* file) { return S_ISREG(mode_of(::fileno(file))); }

Status read_live_stream(const std::string& path, Interrupt interrupt,
                        const std::function<bool(std::string_view)>& take) {
  if (interrupt == Interrupt::ends_the_input) catch_interrupts();
  if (path == "-") return read_pieces(STDIN_FILENO, take);
  // O_NOCTTY keeps a serial port from becoming the controlling terminal, whose hang-up would kill
  // the process. Without O_NONBLOCK, open() waits for a FIFO's writer or a port's carrier, and no
  // interrupt is seen until then.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_NOCTTY | O_NONBLOCK);
  if (descriptor < 0) return detail::last_io_error();
  const Status status = read_pieces(descriptor, take);
  ::close(descriptor);
  return status;
}

bool run_on_thread(std::function<void()> work, std::size_t stack_size) {
  const auto start = [](void* job) -> void* {
    (*static_cast<std::function<void()>*>(job))();
    return nullptr;
  };
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_t thread{};
  const bool started = pthread_attr_setstacksize(&attributes, stack_size) == 0 &&
                       pthread_create(&thread, &attributes, start, &work) == 0;
  pthread_attr_destroy(&attributes);
  if (started) pthread_join(thread, nullptr);
  return started;
}

}  // namespace profwire::tool
#endif
