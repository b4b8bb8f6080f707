// The Host of the real process, with its files, standard streams and signals.
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include <profwire/hosted/file.hpp>

#include "tool/common/quantity.hpp"
#include "tool/io/system.hpp"

namespace profwire::tool {
namespace {

std::string_view environment_value(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Writes to an open stream, and leaves it open. COLUMNS overrides its width, and NO_COLOR or
// TERM=dumb turns colour off.
class StreamDestination : public Destination {
 public:
  explicit StreamDestination(std::FILE* stream) : stream_(stream), display_(query_display(stream)) {
    constexpr std::uint64_t max_width = 0xFFFF;  // terminals report theirs in 16 bits
    const std::uint64_t columns = parse_count(environment_value("COLUMNS")).value_or(0);
    if (columns != 0 && columns <= max_width) display_.width = static_cast<std::size_t>(columns);
    display_.color &= environment_value("NO_COLOR").empty() && environment_value("TERM") != "dumb";
  }

  Display display() const override { return display_; }

  Status write(Bytes bytes) override {
    if (bytes.empty()) return {};
    if (display_.is_terminal) {
      unshown_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
      return show_on_terminal(stream_, unshown_) ? Status() : Status::from_errno(EIO);
    }
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size();
    return written ? Status() : detail::os::last_write_error(stream_);
  }

  Status commit() override {
    return std::fflush(stream_) == 0 ? Status() : detail::os::last_write_error(stream_);
  }

 private:
  std::FILE* stream_;
  Display display_;
  std::string unshown_;
};

std::atomic<int> held_signal{0};

// After start(), a signal that would end the process is only recorded. The destructor raises it
// again.
class SignalHold {
 public:
  SignalHold() = default;
  SignalHold(const SignalHold&) = delete;
  SignalHold& operator=(const SignalHold&) = delete;
  ~SignalHold() {
    for (const auto& [number, handler] : previous_) static_cast<void>(std::signal(number, handler));
    if (held_signal != 0) end_by_signal(held_signal);
  }

  void start() {
    for (const int number : ending_signals) {
      previous_[number] = std::signal(number, [](int caught) { held_signal = caught; });
      // A signal that was ignored stays ignored, as nohup and a shell's background jobs expect.
      if (previous_[number] == SIG_IGN) static_cast<void>(std::signal(number, SIG_IGN));
    }
  }

  static Status status() { return held_signal == 0 ? Status() : Status::from_errno(EINTR); }

 private:
  std::map<int, void (*)(int)> previous_;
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

class SystemHost : public Host {
 public:
  Status read(const std::string& path, detail::HeapBuffer& bytes) override {
    if (path == "-") return detail::read_to_end(stdin, bytes);
    return read_file(std::filesystem::u8path(path), bytes);
  }

  bool may_stay_open(const std::string& path) override {
    if (path == "-") return !is_a_regular_file(stdin);
    return detail::os::is_device(std::filesystem::u8path(path));
  }

  Status read_as_it_comes(const std::string& path, Interrupt interrupt,
                          const std::function<bool(std::string_view)>& take) override {
    return read_live_stream(path, interrupt, take);
  }

  bool is_same_file(const std::string& input, const std::string& output) override {
    // On Windows, to ask about a pipe is to connect to it.
    if (output == "-" || may_stay_open(output) || may_stay_open(input)) return false;
    std::error_code error;
    return std::filesystem::equivalent(std::filesystem::u8path(input == "-" ? "/dev/stdin" : input),
                                       std::filesystem::u8path(output),
                                       error);
  }

  Status open(const std::string& path, std::unique_ptr<Destination>& destination) override {
    if (path == "-") {
      destination = std::make_unique<StreamDestination>(stdout);
      return {};
    }
    auto file = std::make_unique<FileOutput>();
    const Status status = file->open(path);
    if (status.ok()) destination = std::move(file);
    return status;
  }

  void write_error(std::string_view text) override {
    StreamDestination errors(stderr);
    // Windows buffers standard error when it is not a console.
    if (errors.write(Bytes(text)).ok()) static_cast<void>(errors.commit());
  }
};

}  // namespace

std::unique_ptr<Host> make_system_host() {
  prepare_streams();
  return std::make_unique<SystemHost>();
}

}  // namespace profwire::tool
