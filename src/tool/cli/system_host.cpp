#include "tool/cli/system_host.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <iterator>
#include <utility>

#include <profwire/hosted/file.hpp>

#include "tool/cli/terminal.hpp"

namespace profwire::tool {
namespace {

class StandardOutput : public Destination {
 public:
  Display display() const override { return display_of(stdout); }

  Status write(Bytes bytes) override {
    const bool written =
        bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size();
    return written ? Status() : detail::last_io_error();
  }

  Status commit() override { return std::fflush(stdout) == 0 ? Status() : detail::last_io_error(); }
};

std::atomic<int> held_signal{0};

// Notes a signal that would end the process, and raises it again when it goes.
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
    if (held_signal != 0) static_cast<void>(std::raise(held_signal));
  }

  void start() {
    for (std::size_t i = 0; i != std::size(signals); ++i) {
      previous_[i] = std::signal(signals[i], [](int number) { held_signal = number; });
      // nohup and a shell's background jobs ask for that.
      if (previous_[i] == SIG_IGN) static_cast<void>(std::signal(signals[i], SIG_IGN));
    }
    is_holding_ = true;
  }

  static Status status() { return held_signal == 0 ? Status() : Status::from_errno(EINTR); }

 private:
#if defined(SIGHUP)
  static constexpr int signals[] = {SIGINT, SIGTERM, SIGHUP};
#else
  static constexpr int signals[] = {SIGINT, SIGTERM};
#endif
  void (*previous_[std::size(signals)])(int) = {};
  bool is_holding_ = false;
};

// A pipe or a device has no draft to remove, and may block for ever: there, signals act at once.
bool is_written_as_draft([[maybe_unused]] const std::string& path) {
#if PROFWIRE_DETAIL_POSIX
  struct stat info {};
  return ::stat(path.c_str(), &info) != 0 || S_ISREG(info.st_mode);
#else
  return true;
#endif
}

class FileOutput : public Destination {
 public:
  Status open(const std::string& path) {
    if (is_written_as_draft(path)) hold_.start();
    const Status status = file_.open(path.c_str());
    if (status.ok()) display_ = display_of(file_.stream());
    return status;
  }

  Display display() const override { return display_; }

  Status write(Bytes bytes) override {
    return SignalHold::status().ok() ? file_.write(bytes) : SignalHold::status();
  }

  Status commit() override {
    return SignalHold::status().ok() ? file_.commit() : SignalHold::status();
  }

 private:
  SignalHold hold_;  // first, so that it outlives the draft
  detail::OutputFile file_;
  Display display_;
};

}  // namespace

SystemHost::SystemHost() {
  use_binary_streams();
#if PROFWIRE_DETAIL_POSIX
  // A closed pipe and a limit on a file's size then come back from the write as errors.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
}

Status SystemHost::read(const std::string& path, detail::HeapBuffer& bytes) {
  return path == "-" ? detail::read_to_end(stdin, bytes) : read_file(path, bytes);
}

Status SystemHost::open(const std::string& path, std::unique_ptr<Destination>& destination) {
  if (path == "-") {
    destination = std::make_unique<StandardOutput>();
    return {};
  }
  auto file = std::make_unique<FileOutput>();
  const Status status = file->open(path);
  if (status.ok()) destination = std::move(file);
  return status;
}

void SystemHost::write_error(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

}  // namespace profwire::tool
