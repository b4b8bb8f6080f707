#include "tool/logs/frames/frame_dumps.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include <profwire/firmware/detail/frame_format.hpp>

#include "formats/common/base64.hpp"
#include "formats/common/phrases.hpp"
#include "tool/logs/frames/frame_lines.hpp"
#include "tool/logs/frames/payload.hpp"
#include "tool/logs/lines.hpp"
#include "tool/logs/micro/failure.hpp"

namespace profwire::tool::logs {
namespace {

struct Dump {
  const Frame* first = nullptr;  // in the log's order
  const Frame* last = nullptr;
  std::map<std::uint64_t, const Frame*> frames;
};

struct Unpacked {
  std::string error;
  DumpHeader header;
  std::string payload;
  // The log lines in which its runs may lie.
  std::size_t first_log_line = 0;
  std::size_t last_log_line = 0;
};

bool belongs_to(const Dump& dump, const Frame& frame) {
  const bool is_echo = dump.last->number == frame.number && dump.last->body == frame.body;
  return is_echo || (frame.number != 1 && dump.frames.count(frame.number) == 0);
}

// Frames name their dump, so those of two devices on one console may alternate.
std::vector<Dump> group_into_dumps(const std::vector<Frame>& frames) {
  std::vector<Dump> dumps;
  std::map<std::pair<std::uint32_t, std::uint64_t>, std::size_t> latest;
  for (const Frame& frame : frames) {
    const auto [place, is_new] = latest.try_emplace({frame.dump_id, frame.total});
    if (is_new || !belongs_to(dumps[place->second], frame)) {
      place->second = dumps.size();
      dumps.push_back({&frame, &frame, {}});
    }
    Dump& dump = dumps[place->second];
    dump.last = &frame;
    dump.frames.emplace(frame.number, &frame);
  }
  return dumps;
}

// "2", "2 and 5", "2, 5 and 7 to 9", and the like.
std::string list_in_words(const std::vector<std::string>& items) {
  constexpr std::size_t most = 8;
  std::string words;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == most) return words + " and more";
    words += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  }
  return words;
}

std::string missing_frames(const Dump& dump) {
  const std::uint64_t total = dump.first->total;
  std::vector<std::string> ranges;
  std::uint64_t seen = 0;
  const auto add_gap_through = [&](std::uint64_t last) {
    if (last == seen) return;
    ranges.push_back(std::to_string(seen + 1));
    if (last != seen + 1) ranges.back() += " to " + std::to_string(last);
  };
  for (const auto& entry : dump.frames) {
    add_gap_through(entry.first - 1);
    seen = entry.first;
  }
  add_gap_through(total);
  return (total - dump.frames.size() == 1 ? "lacks its line " : "lacks its lines ") +
         list_in_words(ranges) + " of " + std::to_string(total);
}

// The damaged frames from one log line to another, both included; empty if there is none.
std::string damage_between(const FrameLines& lines, std::size_t first, std::size_t last) {
  std::vector<std::string> numbers;
  auto at = std::lower_bound(lines.damaged.begin(), lines.damaged.end(), first);
  for (; at != lines.damaged.end() && *at <= last && numbers.size() < 10; ++at) {
    numbers.push_back(std::to_string(*at));
  }
  if (numbers.empty()) return "";
  return numbers.size() == 1 ? "log line " + numbers[0] + " is damaged"
                             : "log lines " + list_in_words(numbers) + " are damaged";
}

// A frame has its padding, and only the standard alphabet.
bool append_base64(std::string body, std::string& bytes) {
  if (body.size() % 4 != 0 || body.find_first_of("-_") != std::string::npos) return false;
  if (!detail::decode_base64(body)) return false;
  bytes += body;
  return true;
}

// Returns what is wrong with the dump, or nothing.
std::string unpack(const Dump& dump, Unpacked& unpacked) {
  if (dump.frames.size() != dump.first->total) return missing_frames(dump);
  const std::string& header = dump.frames.at(1)->body;
  const std::optional<DumpHeader> keys = read_dump_header(header);
  if (!keys) return "has no runs, dropped and hz in its first line";
  unpacked.header = *keys;
  for (const auto& [number, frame] : dump.frames) {
    if (number != 1 && !append_base64(frame->body, unpacked.payload)) {
      return "has no base64 in its line " + std::to_string(number);
    }
  }
  const std::uint32_t header_crc = detail::frame_crc(header.data(), header.size());
  if (detail::frame_crc(unpacked.payload.data(), unpacked.payload.size(), header_crc) !=
      dump.first->dump_id) {
    return "does not match its checksum, as if the recorder changed while it was printed";
  }
  return "";
}

// For each dump, the last log line that is known to come before its recorder's reset, or 0. A reset
// shows where a dump differs from the one before it and has no more runs.
std::vector<std::size_t> find_recording_starts(const std::vector<Dump>& dumps) {
  std::vector<std::size_t> starts;
  const Frame* previous = nullptr;
  std::uint64_t previous_runs = 0;
  std::size_t start = 0;
  for (const Dump& dump : dumps) {
    const Frame& frame = *dump.frames.begin()->second;
    if (const auto header = frame.number == 1 ? read_dump_header(frame.body) : std::nullopt) {
      if (previous != nullptr && previous->dump_id != frame.dump_id &&
          header->runs <= previous_runs) {
        start = previous->log_line;
      }
      previous = &frame;
      previous_runs = header->runs;
    }
    starts.push_back(start);
  }
  return starts;
}

class DumpChooser {
 public:
  explicit DumpChooser(const FrameLines& lines)
      : lines_(lines),
        dumps_(group_into_dumps(lines.frames)),
        recording_starts_(find_recording_starts(dumps_)) {}

  Unpacked numbered(std::uint64_t number) const {
    if (number >= 1 && number <= dumps_.size()) return read(static_cast<std::size_t>(number - 1));
    Unpacked unpacked;
    unpacked.error = no_such_dump(number, dumps_.size(), "dump");
    return unpacked;
  }

  Unpacked last_whole(ConsoleLog& log) const {
    Unpacked chosen;
    std::size_t number = 0;
    std::vector<std::string> earlier_faults;
    std::vector<std::string> later_faults;
    for (std::size_t index = 0; index < dumps_.size(); ++index) {
      Unpacked unpacked = read(index);
      if (unpacked.error.empty()) {
        chosen = std::move(unpacked);
        number = index + 1;
        std::move(later_faults.begin(), later_faults.end(), std::back_inserter(earlier_faults));
        later_faults.clear();
      } else {
        later_faults.push_back(std::move(unpacked.error));
      }
    }
    if (number == 0) {
      chosen.error = (dumps_.size() > 1 ? "no dump is whole: " : "") + later_faults.back();
      later_faults.pop_back();
    } else if (!later_faults.empty()) {
      later_faults.back().insert(0, "the newest dump is not whole: ");
    }
    // A dump holds all that its recorder has counted, so an earlier one takes nothing from it.
    log.doubts.add_last_few(Doubt::Kind::guessed,
                            std::move(earlier_faults),
                            "earlier dumps are not whole");
    log.doubts.add_last_few(Doubt::Kind::broken, std::move(later_faults), "dumps are not whole");
    if (number == dumps_.size()) {
      const auto damage = damage_between(lines_, dumps_.back().last->log_line + 1, SIZE_MAX);
      if (!damage.empty()) log.doubts.broken(damage + ", so a later dump may be lost");
    }
    if (number != 0 && dumps_.size() > 1) {
      log.notes.push_back("the log holds " + detail::counted(dumps_.size(), "dump") + "; using " +
                          name_of(number - 1) + ", the last whole one; --dump N picks another");
    }
    return chosen;
  }

 private:
  std::string name_of(std::size_t index) const {
    const Dump& dump = dumps_[index];
    return "dump " + std::to_string(index + 1) + " (" +
           log_lines(dump.first->log_line, dump.last->log_line) + ")";
  }

  Unpacked read(std::size_t index) const {
    const Dump& dump = dumps_[index];
    Unpacked unpacked;
    unpacked.first_log_line = recording_starts_[index];
    unpacked.last_log_line = dump.first->log_line;
    const std::string fault = unpack(dump, unpacked);
    if (fault.empty()) return unpacked;

    // Where a dump lacks its start or its end, the damage may lie as far out as its neighbours.
    std::size_t first = dump.first->log_line;
    std::size_t last = dump.last->log_line;
    if (dump.first->number != 1) {
      first = index == 0 ? 0 : std::min(first, dumps_[index - 1].last->log_line);
    }
    if (dump.last->number != dump.last->total) {
      last =
          index + 1 == dumps_.size() ? SIZE_MAX : std::max(last, dumps_[index + 1].first->log_line);
    }
    const std::string damage = damage_between(lines_, first, last);
    unpacked.error = name_of(index) + " " + fault + (damage.empty() ? "" : "; " + damage);
    return unpacked;
  }

  const FrameLines& lines_;
  std::vector<Dump> dumps_;
  std::vector<std::size_t> recording_starts_;
};

// The recorder cannot see that an op failed, and counts the run as if it were whole.
void doubt_failed_ops(std::string_view text, const Unpacked& dump, Doubts& doubts) {
  std::size_t failure = 0;
  for (Lines lines(text); lines.next() && lines.number() <= dump.last_log_line;) {
    if (says_that_an_op_failed(lines.text())) failure = lines.number();
  }
  if (failure <= dump.first_log_line) return;
  doubts.broken(failed_op_text(failure) +
                "; if the recorder was reset since, cut the log after that line");
}

std::string foreign_version(const FrameLines& lines) {
  return log_line(lines.foreign_line) + " is a console frame of version " +
         std::to_string(lines.foreign_version) + ", and this profwire reads only version " +
         std::to_string(detail::frame_version);
}

}  // namespace

bool read_console_frames(std::string_view text, DumpNumber dump, ConsoleLog& log) {
  const FrameLines lines = find_frames(text);
  if (!lines.has_intact()) return false;
  if (lines.frames.empty()) {
    log.error = foreign_version(lines);
    return true;
  }
  const DumpChooser chooser(lines);
  const Unpacked unpacked = dump ? chooser.numbered(*dump) : chooser.last_whole(log);
  if (lines.foreign_line != 0) {
    const bool may_be_newest = !dump && lines.foreign_line > lines.frames.back().log_line;
    log.doubts.add(may_be_newest ? Doubt::Kind::broken : Doubt::Kind::guessed,
                   foreign_version(lines));
  }
  log.error = unpacked.error;
  if (!log.ok()) return true;
  read_dump_payload(unpacked.header, unpacked.payload, log);
  doubt_failed_ops(text, unpacked, log.doubts);
  return true;
}

bool read_damaged_frames(std::string_view text, DumpNumber /*dump*/, ConsoleLog& log) {
  const FrameLines lines = find_frames(text);
  if (lines.damaged.empty()) return false;
  log.error = "no console frame is intact: " + damage_between(lines, 0, SIZE_MAX) +
              "; did the terminal wrap or cut its lines?";
  return true;
}

}  // namespace profwire::tool::logs
