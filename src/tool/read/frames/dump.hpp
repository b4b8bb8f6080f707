// Assembles one dump from its console frames, checks it as a whole, and reads it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "tool/read/console/reading.hpp"
#include "tool/read/frames/frame_lines.hpp"

namespace profwire::tool {

// How many devices may share one console. A reader looks this many dumps back for an earlier one
// from the same device.
inline constexpr std::size_t most_devices = 16;

// Each frame carries its dump's id, so the frames of two devices on one console may alternate.
class Dump {
 public:
  // `number` counts the log's dumps from 1.
  Dump(std::size_t number, ConsoleFrame frame);

  // A match does not prove that the frame belongs here, since a device may print the same dump
  // again.
  bool has_id_and_total_of(const ConsoleFrame& frame) const {
    return frame.dump_id == id_ && frame.total == total_ && frame.version == version_;
  }
  // Whether the frame belongs to this printing of the dump, and does not start another.
  // Pre: has_id_and_total_of(frame).
  bool continues_with(const ConsoleFrame& frame) const;
  void add(ConsoleFrame frame);

  std::size_t number() const { return number_; }
  std::uint32_t id() const { return id_; }
  std::size_t first_log_line() const { return first_log_line_; }
  std::size_t last_log_line() const { return last_log_line_; }
  // As in the frame that was added last.
  std::size_t other_lines() const { return other_lines_; }
  bool has_all_frames() const { return bodies_.size() == total_; }
  bool has_its_start() const { return bodies_.count(1) != 0; }
  bool has_its_end() const { return bodies_.count(total_) != 0; }
  // Whether the dump lacks only frames that were printed before the capture started, which is not
  // damage. `first_line` is the first line of the log, which may be the end of one of those frames.
  bool began_before_the_log(std::string_view first_line) const;

  // If the dump is not whole, the error starts with its name.
  Reading read(const Models& models) const;
  // Returns a name such as "dump 2 (log lines 7 to 9)".
  std::string name() const;

 private:
  std::string missing_frames() const;
  std::string unpack(std::string& payload) const;

  std::size_t number_;
  std::uint64_t version_;
  std::uint32_t id_;
  std::uint64_t total_;
  std::size_t first_log_line_;
  std::size_t last_log_line_ = 0;
  std::size_t other_lines_ = 0;
  std::uint64_t last_frame_ = 0;                 // the number of the frame that was added last
  std::map<std::uint64_t, std::string> bodies_;  // by frame number
};

}  // namespace profwire::tool
