#include "tool/read/live_input.hpp"

#include <algorithm>

#include "tool/read/frames/frame_reader.hpp"

namespace profwire::tool {

void LiveLines::put(char c) {
  constexpr std::size_t longest_line = 4096;
  // A piece ends early at an `@` this close to its end, so that no frame is split. It is more than
  // a frame takes, even with colour codes in it.
  constexpr std::size_t room_for_a_frame = 256;
  if (c == '\n' || c == '\r') {
    pending_ += '\n';
    pass_on(pending_.size());
    ++(c == '\n' ? line_feeds_ : carriage_returns_);
  } else if (c != '\0') {
    pending_ += c;
    if (pending_.size() == longest_line)
      pass_on(pending_.find('@', longest_line - room_for_a_frame));
  }
}

void LiveLines::pass_on(std::size_t size) {
  take_(pending().substr(0, size), 1 + (line_feeds_ != 0 ? line_feeds_ : carriage_returns_));
  pending_.erase(0, size);
}

Status read_live_input(const std::string& path, InputOptions& options, Host& host,
                       detail::HeapBuffer& bytes) {
  const bool may_stop = options.dump.value_or(every_dump) != every_dump &&
                        options.from.value_or(Form::log) == Form::log;
  bool has_the_dump = false;
  const Models no_models;
  // Losses are found again when the bytes are loaded as a log.
  FrameReader reader(
      no_models,
      [&](const Reading& dump) {
        if (options.dump == 1U && reader.began_late()) options.dump = 2;
        has_the_dump |= options.dump == dump.number;
      },
      [](const std::string&) {});
  LiveLines lines([&](std::string_view line, std::size_t number) { reader.read(line, number); });
  std::size_t size = 0;
  Status room;
  const auto take = [&](std::string_view piece) {
    std::size_t used = may_stop ? 0 : piece.size();
    while (used != piece.size() && !has_the_dump) lines.put(piece[used++]);
    if (used > bytes.size() - size) {
      bytes.resize(std::min<std::size_t>(2 * size + used, max_message_size));
    }
    if (used > bytes.size() - size) {
      room = Status(used > max_message_size - size ? StatusCode::too_large
                                                   : StatusCode::out_of_memory);
      return false;
    }
    std::copy_n(piece.begin(), used, reinterpret_cast<char*>(bytes.data()) + size);
    size += used;
    return !has_the_dump;
  };
  const Status status = host.read_as_it_comes(path, Interrupt::ends_the_process, take);
  bytes.resize(size);
  return status.ok() ? room : status;
}

}  // namespace profwire::tool
