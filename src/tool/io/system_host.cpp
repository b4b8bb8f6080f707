#include "tool/io/system_host.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <iterator>
#include <optional>
#include <utility>

#include <profwire/hosted/file.hpp>

#include "tool/io/terminal.hpp"
#if defined(_WIN32)
#include "tool/io/windows_api.hpp"
#endif

namespace profwire::tool {
namespace {

std::atomic<int> held_signal{0};

void end_by_signal([[maybe_unused]] int number) {
#if defined(_WIN32)
  // raise() would exit with 3, which says that a gate failed.
  std::exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
#else
  static_cast<void>(std::raise(number));
#endif
}

// After start(), a signal that would end the process is only recorded. The destructor raises it
// again.
class SignalHold {
 public:
  SignalHold() = default;
  SignalHold(const SignalHold&) = delete;
  SignalHold& operator=(const SignalHold&) = delete;
  ~SignalHold() {
    if (!is_holding_) return;
    for (std::size_t i = 0; i != std::size(signals); ++i) {
      static_cast<void>(std::signal(signals[i], previous_[i]));
    }
    if (held_signal != 0) end_by_signal(held_signal);
  }

  void start() {
    for (std::size_t i = 0; i != std::size(signals); ++i) {
      previous_[i] = std::signal(signals[i], [](int number) { held_signal = number; });
      // A signal that was ignored stays ignored, as nohup and a shell's background jobs expect.
      if (previous_[i] == SIG_IGN) static_cast<void>(std::signal(signals[i], SIG_IGN));
    }
    is_holding_ = true;
  }

  static Status status() { return held_signal == 0 ? Status() : Status::from_errno(EINTR); }

 private:
#if defined(_WIN32)
  static constexpr int signals[] = {SIGINT, SIGBREAK};
#else
  static constexpr int signals[] = {SIGINT, SIGTERM, SIGHUP};
#endif
  void (*previous_[std::size(signals)])(int) = {};
  bool is_holding_ = false;
};

class FileOutput : public Destination {
 public:
  Status open(const std::string& name) {
    const std::filesystem::path path = std::filesystem::u8path(name);
    // A pipe or a device has no temporary file to remove, and a write to it may block for ever, so
    // signals are not delayed for those.
    if (!detail::os::is_device(path)) hold_.start();
    const Status status = file_.open(path);
    if (status.ok()) stream_.emplace(file_.stream());
    return status;
  }

  Display display() const override { return stream_->display(); }

  Status write(Bytes bytes) override {
    return SignalHold::status().ok() ? stream_->write(bytes) : SignalHold::status();
  }

  Status commit() override {
    return SignalHold::status().ok() ? file_.commit() : SignalHold::status();
  }

 private:
  SignalHold hold_;  // declared first, so that it is destroyed after the temporary file
  detail::OutputFile file_;
  std::optional<StreamDestination> stream_;
};

}  // namespace

SystemHost::SystemHost() {
  use_binary_streams();
#if !defined(_WIN32)
  // A closed pipe and a limit on a file's size then come back from the write as errors.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
}

Status SystemHost::read(const std::string& path, detail::HeapBuffer& bytes) {
  if (path == "-") return detail::read_to_end(stdin, bytes);
  return read_file(std::filesystem::u8path(path), bytes);
}

bool SystemHost::is_same_file(const std::string& input, const std::string& output) {
  // On Windows, to ask about a pipe is to connect to it.
  if (output == "-" || is_live_stream(output) || is_live_stream(input)) return false;
  std::error_code error;
  return std::filesystem::equivalent(std::filesystem::u8path(input == "-" ? "/dev/stdin" : input),
                                     std::filesystem::u8path(output),
                                     error);
}

Status SystemHost::open(const std::string& path, std::unique_ptr<Destination>& destination) {
  if (path == "-") {
    destination = std::make_unique<StreamDestination>(stdout);
    return {};
  }
  auto file = std::make_unique<FileOutput>();
  const Status status = file->open(path);
  if (status.ok()) destination = std::move(file);
  return status;
}

void SystemHost::write_error(std::string_view text) {
  StreamDestination errors(stderr);
  // Windows buffers standard error when it is not a console.
  if (errors.write(Bytes(text)).ok()) static_cast<void>(errors.commit());
}

}  // namespace profwire::tool
