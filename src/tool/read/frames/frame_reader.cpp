#include "tool/read/frames/frame_reader.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <optional>

#include <profwire/firmware/detail/frame_format.hpp>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/same_model.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

// The format promises that a frame of any version has fewer than 100 characters.
constexpr std::size_t longest_frame = 99;
// This bounds the memory for one dump. At 36 bytes in a frame, it allows 36 MiB.
constexpr std::uint64_t most_frames = 1 << 20;
constexpr std::size_t crc_digits = 8;

std::optional<std::uint32_t> take_crc(std::string_view& text) {
  if (text.size() < crc_digits) return std::nullopt;
  std::uint32_t value = 0;
  const char* const end = text.data() + crc_digits;
  if (std::from_chars(text.data(), end, value, 16).ptr != end) return std::nullopt;
  text.remove_prefix(crc_digits);
  return value;
}

// Takes a number and the character that must follow it. Returns 0 if either is missing.
std::uint64_t take_number_and(std::string_view& text, std::string_view end) {
  const std::uint64_t number = take_decimal(text).value_or(0);
  return take_prefix(text, end) ? number : 0;
}

// Whether the line may be a frame whose start was not captured, such as `MAA=*efe6e286` or `e286`.
bool is_end_of_a_frame(std::string_view line) {
  const std::size_t last_other = line.find_last_not_of("0123456789abcdef");
  if (last_other == std::string_view::npos) return line.size() <= crc_digits;
  return line[last_other] == '*' && line.size() - last_other - 1 == crc_digits;
}

}  // namespace

void FrameReader::read(std::string_view text, std::size_t first_line) {
  for (Lines lines(text); lines.next();) {
    line_ = first_line + lines.number() - 1;
    if (!lines.text().empty()) read_line(lines.text());
  }
}

void FrameReader::finish(bool is_interrupted) {
  for (RecentDump& dump : recent_) {
    const bool is_being_printed = is_interrupted && dump.number == dump_count() &&
                                  (mixes_its_output_ || dump.other_lines == other_lines_);
    if (!dump.is_given && !is_being_printed) give(dump);
  }
}

void FrameReader::read_line(std::string_view text) {
  if (line_ == 1) first_whole_line_ = is_end_of_a_frame(trimmed(text)) ? 2 : 1;
  if (says_that_an_op_failed(text)) {
    // Of the failures between the starts of two dumps, the first stands for all.
    const std::size_t last_start = recent_.empty() ? 0 : recent_.back().first_line;
    if (std::exchange(failed_line_, line_) <= last_start) on_loss_(failed_op_text(line_));
  }
  // A frame is printable ASCII, so any other byte is noise and is dropped. If the noise replaced a
  // character, the checksum shows that.
  std::string line;
  std::copy_if(text.begin(), text.end(), std::back_inserter(line), detail::is_printable);
  bool has_frame = false;
  for (std::size_t at = 0; (at = line.find(detail::frame_marker, at)) != std::string::npos; ++at) {
    const bool starts_a_word = at == 0 || line[at - 1] == ' ' || line[at - 1] == ']';
    has_frame |= read_frame(std::string_view(line).substr(at, longest_frame), starts_a_word);
  }
  if (!has_frame) ++other_lines_;
}

// `text` starts with "@pw". Returns false if it is damaged, of another version, or other output.
bool FrameReader::read_frame(std::string_view text, bool starts_a_word) {
  const bool has_star = contains(text, "*");
  std::string_view fields = take_until(text, '*');
  const bool is_intact = take_crc(text) == detail::frame_crc(fields.data(), fields.size());
  take_prefix(fields, detail::frame_marker);
  const std::uint64_t version = take_number_and(fields, " ");
  if (version == 0) return false;  // other output, such as user@pwhost
  if (is_intact && version > detail::frame_version) {
    if (!other_version_.empty()) return false;
    other_version_ = log_line(line_) + " is a console frame of version " + std::to_string(version) +
                     ", and this profwire reads only up to version " +
                     std::to_string(detail::frame_version);
    return false;
  }
  const std::optional<std::uint32_t> crc = take_crc(fields);
  if (is_intact && crc && take_prefix(fields, " ")) {
    const std::uint64_t number = take_number_and(fields, "/");
    const std::uint64_t total = take_number_and(fields, " ");
    if (number != 0 && number <= std::min(total, most_frames)) {
      add_frame({version, *crc, total}, number, fields);
      return true;
    }
  }
  // A shell prompt such as `user@pw1 ~ $` has neither a star nor a dump's CRC, and follows a name.
  if ((starts_a_word || has_star || crc) && std::exchange(damaged_line_, line_) != line_) {
    on_loss_(log_line(line_) + " is a damaged frame");
  }
  return false;
}

// Frames with one id belong together, so those of two devices may alternate. But a device may print
// the same dump again, so a number 1, or a number that came before, starts another.
FrameReader::RecentDump& FrameReader::dump_for(const DumpId& id, std::uint64_t number,
                                               std::string_view body) {
  const auto has_the_id = [&id](const Dump& dump) { return dump.id == id; };
  const auto last = std::find_if(recent_.rbegin(), recent_.rend(), has_the_id);
  if (last != recent_.rend()) {
    if (number != 1 && last->bodies.count(number) == 0) return *last;
    // A line may be logged twice. A first one after other output is from a board that restarted.
    const bool is_an_echo = number == last->last_frame && body == last->bodies.at(number);
    if (is_an_echo && (number != 1 || last->other_lines == other_lines_)) return *last;
  }
  if (recent_.size() == most_devices) {
    if (!recent_.front().is_given) give(recent_.front());
    recent_.pop_front();
  }
  return recent_.emplace_back(
      RecentDump{{id, dump_count() + 1, line_}, failed_line_, other_lines_});
}

void FrameReader::add_frame(const DumpId& id, std::uint64_t number, std::string_view body) {
  RecentDump& dump = dump_for(id, number, body);
  mixes_its_output_ |= std::exchange(dump.other_lines, other_lines_) != other_lines_;
  dump.last_line = line_;
  dump.last_frame = number;
  const bool is_new = dump.bodies.emplace(number, body).second;
  const bool has_just_ended = !dump.is_given && dump.bodies.count(id.total) != 0;
  if (!is_new || (dump.bodies.size() != id.total && !has_just_ended)) return;
  // A dump that got no frame while a later one was printed is unlikely to get more.
  for (RecentDump& other : recent_) {
    if (!other.is_given && other.last_line < dump.first_line) give(other);
  }
  give(dump);
}

void FrameReader::give(RecentDump& dump) {
  dump.is_given = true;
  if (dump.number == 1) {
    const std::uint64_t first = dump.bodies.begin()->first;
    began_late_ = dump.first_line <= first_whole_line_ && damaged_line_ == 0 && first != 1 &&
                  dump.bodies.size() == dump.id.total - first + 1;
  }
  Reading reading = read_frames_of(dump, models_);
  if (reading.ok()) doubt_failed_run(dump, reading.profile);
  on_dump_(reading);
}

// A recorder counts a failed run as if it were whole, in every dump until it is reset. A dump shows
// a reset if it differs from the one before it of the same model's name, and has no more runs.
void FrameReader::doubt_failed_run(const RecentDump& dump, Profile& profile) {
  // This bounds the memory, and can only add doubts.
  if (last_by_name_.size() > most_models) last_by_name_.clear();
  LastDump& last = last_by_name_[std::string(profile.model_name)];
  const bool was_reset = last.crc != dump.id.crc && profile.runs <= last.runs;
  last = {was_reset ? last.line : last.reset_line, dump.first_line, dump.id.crc, profile.runs};
  if (dump.failed_line <= last.reset_line) return;
  profile.doubts.push_back("it may hold the run that failed at " + log_line(dump.failed_line) +
                           "; if the recorder was reset since, cut the log after that line");
}

}  // namespace profwire::tool
