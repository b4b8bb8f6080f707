#include "tool/read/frames/frame_lines.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <optional>
#include <utility>

#include <profwire/firmware/detail/frame_format.hpp>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

// The format promises that a frame of any version has fewer than 100 characters.
constexpr std::size_t longest_frame = 99;

std::optional<std::uint32_t> take_crc(std::string_view& text) {
  if (text.size() < crc_digits) return std::nullopt;
  std::uint32_t value = 0;
  const char* const end = text.data() + crc_digits;
  if (std::from_chars(text.data(), end, value, 16).ptr != end) return std::nullopt;
  text.remove_prefix(crc_digits);
  return value;
}

// Whether the star at `star` is followed by the checksum of all before it.
bool is_intact(std::string_view text, std::size_t star) {
  if (star == std::string_view::npos) return false;
  std::string_view after = text.substr(star + 1);
  return take_crc(after) == detail::frame_crc(text.data(), star);
}

// `text` is the part of a frame between the version and the star: `c9f25f8d 1/3 body`.
std::optional<ConsoleFrame> parse_frame(std::string_view text, std::size_t log_line) {
  const auto id = take_crc(text);
  if (!id || !take_prefix(text, " ")) return std::nullopt;
  const auto number = take_decimal(text);
  if (!number || !take_prefix(text, "/")) return std::nullopt;
  const auto total = take_decimal(text);
  if (!total || !take_prefix(text, " ") || *number == 0 || *number > *total) return std::nullopt;
  return ConsoleFrame{log_line, *id, *number, *total, std::string(text)};
}

// `text` starts with "@pw". It is recorded as a frame or as damage, or ignored as other output.
void read_frame(std::string_view text, bool starts_a_word, std::size_t log_line,
                FoundFrames& found) {
  const std::size_t star = text.find('*');
  std::string_view fields = text.substr(0, star);
  take_prefix(fields, detail::frame_marker);
  const auto version = take_decimal(fields);
  if (!version || !take_prefix(fields, " ")) return;  // other output, such as user@pwhost

  if (is_intact(text, star)) {
    if (*version == 0 || *version > detail::frame_version) {
      found.other_version_line = log_line;
      found.other_version = *version;
      return;
    }
    if (auto frame = parse_frame(fields, log_line)) {
      frame->version = *version;
      return found.frames.push_back(std::move(*frame));
    }
  }
  // A shell prompt such as `user@pw1 ~ $` has neither a star nor a dump id, and follows a name.
  const bool is_frame = starts_a_word || star != std::string_view::npos || take_crc(fields);
  if (is_frame && (found.damaged.empty() || found.damaged.back() != log_line)) {
    found.damaged.push_back(log_line);
  }
}

}  // namespace

FoundFrames find_frames(std::string_view log) {
  FoundFrames found;
  std::size_t other_lines = 0;
  for (Lines lines(log); lines.next();) {
    std::size_t known = found.frames.size();
    find_frames_in_line(lines.text(), lines.number(), found);
    if (known == found.frames.size() && !lines.text().empty()) ++other_lines;
    for (; known != found.frames.size(); ++known) found.frames[known].other_lines = other_lines;
  }
  return found;
}

void find_frames_in_line(std::string_view text, std::size_t log_line, FoundFrames& found) {
  if (text.find('@') == std::string_view::npos) return;
  // A frame is printable ASCII, so any other byte is noise and is dropped. If the noise replaced a
  // character, the checksum shows that.
  std::string line;
  std::copy_if(text.begin(), text.end(), std::back_inserter(line), detail::is_printable);
  for (std::size_t at = 0; (at = line.find(detail::frame_marker, at)) != std::string::npos; ++at) {
    const bool starts_a_word = at == 0 || line[at - 1] == ' ' || line[at - 1] == ']';
    read_frame(std::string_view(line).substr(at, longest_frame), starts_a_word, log_line, found);
  }
}

std::string other_version_text(const FoundFrames& found) {
  return log_line(found.other_version_line) + " is a console frame of version " +
         std::to_string(found.other_version) + ", and this profwire reads only up to version " +
         std::to_string(detail::frame_version);
}

}  // namespace profwire::tool
