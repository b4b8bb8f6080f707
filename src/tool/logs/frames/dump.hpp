// One dump, put together from its console frames.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "tool/logs/frames/frame_lines.hpp"
#include "tool/logs/frames/payload.hpp"

namespace profwire::tool::logs {

// So many may print on one console, at once or in turn.
inline constexpr std::size_t most_devices = 16;

struct UnpackedDump {
  std::string error;
  DumpHeader header;
  std::string payload;
};

// Frames name their dump, so those of two devices on one console may alternate.
class Dump {
 public:
  // `number` counts the log's dumps from 1.
  Dump(std::size_t number, ConsoleFrame frame);

  // Whether the frame has this dump's id and length. The same dump may be printed again.
  bool has_id_and_total_of(const ConsoleFrame& frame) const {
    return frame.dump_id == id_ && frame.total == total_;
  }
  // Whether it is of this very printing. Pre: is_like(frame).
  bool continues_with(const ConsoleFrame& frame) const;
  void add(ConsoleFrame frame);

  std::size_t number() const { return number_; }
  std::uint32_t id() const { return id_; }
  std::size_t first_log_line() const { return first_log_line_; }
  std::size_t last_log_line() const { return last_log_line_; }
  bool has_all_frames() const { return bodies_.size() == total_; }
  bool has_its_start() const { return bodies_.count(1) != 0; }
  bool has_its_end() const { return bodies_.count(total_) != 0; }
  // Whether all that it lacks was printed before the capture started, which is no loss.
  // `first_line` is the log's.
  bool began_before_the_log(std::string_view first_line) const;

  // Nothing if the first frame is lost or has none.
  std::optional<DumpHeader> header() const;
  // Its error starts with the dump's name.
  UnpackedDump unpack() const;
  // "dump 2 (log lines 7 to 9)".
  std::string name() const;

 private:
  std::string missing_frames() const;
  std::string unpack_into(UnpackedDump& unpacked) const;

  std::size_t number_;
  std::uint32_t id_;
  std::uint64_t total_;
  std::size_t first_log_line_;
  std::size_t last_log_line_ = 0;
  std::uint64_t last_frame_ = 0;
  std::map<std::uint64_t, std::string> bodies_;
};

}  // namespace profwire::tool::logs
