// Finds the console frames in a log and verifies each one's checksum. docs/console-frames.md
// defines a frame:
//
//   @pw<version> <dump> <number>/<total> <body>*<checksum>
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace profwire::tool {

// A frame's checksum and its dump's id are each a CRC-32 in hexadecimal.
inline constexpr std::size_t crc_digits = 8;

struct ConsoleFrame {
  std::size_t log_line = 0;
  std::uint32_t dump_id = 0;
  std::uint64_t number = 0;  // from 1 to total
  std::uint64_t total = 0;
  std::string body;
  std::uint64_t version = 0;
  std::size_t other_lines = 0;  // how many lines of other output the log has before it
};

struct FoundFrames {
  std::vector<ConsoleFrame> frames;
  std::vector<std::size_t> damaged;  // the log lines with a damaged frame, in ascending order
  // The last log line with an intact frame of a version that this release cannot read, or 0.
  std::size_t other_version_line = 0;
  std::uint64_t other_version = 0;

  bool has_intact() const { return !frames.empty() || other_version_line != 0; }
};

FoundFrames find_frames(std::string_view log);
// Adds the frames of one line to `found`. `text` is the line as the class Lines gives it.
void find_frames_in_line(std::string_view text, std::size_t log_line, FoundFrames& found);

// The message for a frame of another version.
// Pre: found.other_version_line != 0.
std::string other_version_text(const FoundFrames& found);

}  // namespace profwire::tool
