#include "tool/read/frames/live_console.hpp"

#include <algorithm>
#include <utility>

#include <profwire/firmware/detail/frame_format.hpp>

#include "tool/common/strings.hpp"
#include "tool/read/console/failure.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

// Output with no line ends is read in pieces of this size, to bound the memory.
constexpr std::size_t longest_line = 4096;
// A piece ends early at an `@` this close to its end, so that no frame is split. It is more than a
// frame takes, even with colour codes in it.
constexpr std::size_t room_for_a_frame = 256;
// This bounds the memory for one dump. At 36 bytes in a frame, it allows 36 MiB of payload.
constexpr std::uint64_t most_frames_in_a_dump = 1 << 20;

bool is_of_a_printed_table(std::string_view line) {
  return contains(line, "\"Event\",\"Tag\"") || contains(line, "\"Unique Tag\"") ||
         contains(line, " ticks (") || contains(line, "Timings (microseconds)");
}

}  // namespace

std::size_t LiveConsole::read(std::string_view piece) {
  std::size_t size = 0;
  while (size != piece.size() && !is_stopped_) {
    const char c = piece[size++];
    if (c == '\n' || c == '\r') {
      read_line(line_ + '\n');
      line_.clear();
      ++(c == '\n' ? line_feeds_ : carriage_returns_);
    } else if (c != '\0') {
      line_ += c;
      if (ends_with(line_, detail::frame_marker)) ++marker_count_;
    }
    if (line_.size() == longest_line) {
      const std::size_t cut =
          std::min(line_.find('@', longest_line - room_for_a_frame), longest_line);
      read_line(std::string_view(line_).substr(0, cut));
      line_.erase(0, cut);
    }
  }
  return size;
}

void LiveConsole::finish() {
  read_line(std::exchange(line_, {}));
  deliver_the_rest(false);
}

void LiveConsole::finish_early() {
  deliver_the_rest(recent_.empty() || mixes_its_output_ ||
                   other_lines_ == recent_.back().dump.other_lines());
}

void LiveConsole::deliver_the_rest(bool excuses_newest) {
  for (RecentDump& recent : recent_) {
    if (!recent.is_delivered && !(excuses_newest && &recent == &recent_.back())) deliver(recent);
  }
  if (!recent_.empty() && failure_line_ > reported_failure_line_) {
    listener_.on_doubt(unreported_failure_text(failure_line_));
  }
}

void LiveConsole::read_line(std::string_view raw) {
  Lines line(raw);
  if (!line.next() || line.text().empty()) return;
  if (line_number() == 1) first_line_ = line.text();
  FoundFrames found;
  find_frames_in_line(line.text(), line_number(), found);
  if (found.frames.empty()) {
    read_other_output(line.text());
    if (const ArenaSizes sizes = find_arena_sizes(raw); sizes.largest) {
      // A size that is printed after a dump replaces those before it, as after a new build.
      if (std::exchange(dumps_before_arena_, dump_count_) != dump_count_) printed_arena_ = {};
      printed_arena_.add(sizes);
    }
  }
  for (ConsoleFrame& frame : found.frames) add_frame(std::move(frame));
  if (is_stopped_) return;
  if (!found.damaged.empty()) {
    has_seen_damage_ = true;
    listener_.on_doubt(log_line(line_number()) + " is a damaged frame");
  }
  if (found.other_version_line != 0 && !std::exchange(has_seen_another_version_, true)) {
    listener_.on_doubt(other_version_text(found));
  }
}

void LiveConsole::read_other_output(std::string_view line) {
  ++other_lines_;
  if (says_that_an_op_failed(line)) failure_line_ = line_number();
  if (dump_count_ != 0 || has_seen_a_table_ || !is_of_a_printed_table(line)) return;
  has_seen_a_table_ = true;
  listener_.on_warning(log_line(line_number()) +
                       " is of a printed table, and --follow reads only the frames of "
                       "profwire's recorder; for tables, save the console and give that file");
}

void LiveConsole::add_frame(ConsoleFrame frame) {
  if (frame.total > most_frames_in_a_dump) {
    if (frame.number != 1) return;
    return listener_.on_doubt("the dump at " + log_line(frame.log_line) + " has more than " +
                              std::to_string(most_frames_in_a_dump) + " lines, and is left out");
  }
  frame.other_lines = other_lines_;
  const auto match = std::find_if(recent_.rbegin(), recent_.rend(), [&](const RecentDump& recent) {
    return recent.dump.has_id_and_total_of(frame);
  });
  RecentDump* current = nullptr;
  if (match != recent_.rend() && match->dump.continues_with(frame)) {
    current = &*match;
    mixes_its_output_ |= other_lines_ != current->dump.other_lines();
    const bool was_whole = current->dump.has_all_frames();
    current->dump.add(std::move(frame));
    if (was_whole) return;
  } else {
    if (recent_.size() == most_devices) {
      if (!recent_.front().is_delivered) deliver(recent_.front());
      recent_.pop_front();
    }
    current = &recent_.emplace_back(RecentDump{{++dump_count_, std::move(frame)}, failure_line_});
  }
  if (!current->dump.has_all_frames() && (current->is_delivered || !current->dump.has_its_end())) {
    return;
  }

  // An incomplete dump that got no frame while a later dump was printed will get no more.
  for (RecentDump& other : recent_) {
    if (!other.is_delivered && other.dump.last_log_line() < current->dump.first_log_line()) {
      deliver(other);
    }
  }
  deliver(*current);
}

void LiveConsole::deliver(RecentDump& recent) {
  if (is_stopped_) return;
  recent.is_delivered = true;
  const Dump& dump = recent.dump;
  if (dump.began_before_the_log(first_line_) && !has_seen_damage_) {
    is_stopped_ = !listener_.on_late_start(dump.name());
    return;
  }
  reported_failure_line_ = std::max(reported_failure_line_, recent.failure_line);
  Reading reading = dump.read(models_);
  has_its_own_arena_ = reading.profile.arena_bytes.has_value();
  printed_arena_.apply_to(reading.profile);
  if (reading.ok()) resets_.check(dump, recent.failure_line, reading.profile);
  is_stopped_ = !listener_.on_dump(reading);
}

}  // namespace profwire::tool
