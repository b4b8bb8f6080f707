// Finding the console frames in a log, and checking each by itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace profwire::tool::logs {

inline constexpr std::size_t crc_digits = 8;

struct ConsoleFrame {
  std::size_t log_line = 0;
  std::uint32_t dump_id = 0;
  std::uint64_t number = 0;  // from 1 to total
  std::uint64_t total = 0;
  std::string body;
};

struct FoundFrames {
  std::vector<ConsoleFrame> frames;
  std::vector<std::size_t> damaged;    // log lines, ascending
  std::size_t other_version_line = 0;  // the last with an intact frame of another version, or 0
  std::uint64_t other_version = 0;

  bool has_intact() const { return !frames.empty() || other_version_line != 0; }
};

FoundFrames find_frames(std::string_view log);
// Adds those of one line, as Lines gives it.
void find_frames_in_line(std::string_view text, std::size_t log_line, FoundFrames& found);

std::string other_version_text(const FoundFrames& found);

}  // namespace profwire::tool::logs
