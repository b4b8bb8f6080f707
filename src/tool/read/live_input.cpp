#include "tool/read/live_input.hpp"

#include <algorithm>

#include "tool/read/frames/live_console.hpp"

namespace profwire::tool {
namespace {

// Stops the reading after the dump with the given number. It ignores doubts, which are found again
// when the text is loaded as a log.
class StopAtDump : public LiveConsole::Listener {
 public:
  explicit StopAtDump(std::size_t number) : number_(number) {}

  bool on_dump(Reading& dump) override { return dump.number != number_; }
  // The first dump is incomplete. A user who asks a running device for dump 1 means the first whole
  // one.
  bool on_late_start(const std::string& /*dump_name*/) override {
    number_ = std::max<std::size_t>(number_, 2);
    return true;
  }
  void on_doubt(const std::string& /*text*/) override {}
  void on_warning(const std::string& /*text*/) override {}

  std::size_t number() const { return number_; }

 private:
  std::size_t number_;
};

}  // namespace

Status read_live_input(const std::string& path, InputOptions& options, Host& host,
                       detail::HeapBuffer& bytes) {
  const bool may_stop = options.dump.value_or(every_dump) != every_dump &&
                        options.from.value_or(Form::log) == Form::log;
  StopAtDump listener(options.dump.value_or(every_dump));
  const Models no_models;
  LiveConsole console(no_models, listener);
  std::size_t size = 0;
  Status buffer_status;
  const Status status =
      host.read_as_it_comes(path, Interrupt::ends_the_process, [&](std::string_view piece) {
        if (may_stop) piece = piece.substr(0, console.read(piece));
        if (piece.size() > max_message_size - size) {
          buffer_status = Status(StatusCode::too_large);
          return false;
        }
        if (piece.size() > bytes.size() - size) {
          bytes.resize(std::min<std::size_t>(2 * size + piece.size(), max_message_size));
        }
        if (piece.size() > bytes.size() - size) {
          buffer_status = Status(StatusCode::out_of_memory);
          return false;
        }
        std::copy(piece.begin(), piece.end(), reinterpret_cast<char*>(bytes.data()) + size);
        size += piece.size();
        return !console.is_stopped();
      });
  bytes.resize(size);
  if (may_stop) options.dump = listener.number();
  return status.ok() ? buffer_status : status;
}

}  // namespace profwire::tool
