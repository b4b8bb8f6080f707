#include "tool/logs/frames/frame_dumps.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/logs/frames/dump.hpp"
#include "tool/logs/frames/resets.hpp"
#include "tool/logs/lines.hpp"
#include "tool/logs/micro/failure.hpp"

namespace profwire::tool::logs {
namespace {

std::vector<Dump> group_into_dumps(std::vector<ConsoleFrame> frames) {
  std::vector<Dump> dumps;
  std::map<std::pair<std::uint32_t, std::uint64_t>, std::size_t> latest;
  for (ConsoleFrame& frame : frames) {
    const auto [place, is_new] = latest.try_emplace({frame.dump_id, frame.total});
    if (!is_new && dumps[place->second].continues_with(frame)) {
      dumps[place->second].add(std::move(frame));
    } else {
      place->second = dumps.size();
      dumps.emplace_back(dumps.size() + 1, std::move(frame));
    }
  }
  return dumps;
}

// Names the damaged frames from log line `first` through `last`, as in "log line 44 is damaged".
// Returns an empty string if there are none.
std::string damage_between(const FoundFrames& found, std::size_t first, std::size_t last) {
  std::vector<std::string> numbers;
  auto at = std::lower_bound(found.damaged.begin(), found.damaged.end(), first);
  for (; at != found.damaged.end() && *at <= last && numbers.size() <= most_listed_items; ++at) {
    numbers.push_back(std::to_string(*at));
  }
  if (numbers.empty()) return "";
  return numbers.size() == 1 ? "log line " + numbers[0] + " is damaged"
                             : "log lines " + list_in_words(numbers) + " are damaged";
}

class LoggedDumps {
 public:
  // Pre: a frame is intact.
  LoggedDumps(std::string_view text, FoundFrames found)
      : found_(std::move(found)), dumps_(group_into_dumps(std::move(found_.frames))) {
    ResetTracker resets;
    for (const Dump& dump : dumps_) last_reset_lines_.push_back(resets.next(dump));
    for (Lines line(text); line.next();) {
      if (line.number() == 1) first_line_ = line.text();
      if (says_that_an_op_failed(line.text())) failures_.push_back(line.number());
    }
  }

  void read_numbered(std::uint64_t number, ConsoleLog& log) const {
    if (number == 0 || number > dumps_.size()) {
      log.error = no_such_dump(number, dumps_.size(), "dump");
    } else {
      read(static_cast<std::size_t>(number - 1), log);
    }
    if (found_.other_version_line != 0) log.doubts.guessed(other_version_text(found_));
  }

  void read_last_whole(ConsoleLog& log) const {
    std::size_t number = 0;
    std::vector<std::string> earlier_faults;
    std::vector<std::string> later_faults;
    for (std::size_t index = 0; index < dumps_.size(); ++index) {
      UnpackedDump unpacked = unpack(index);
      if (unpacked.error.empty()) {
        number = index + 1;
        std::move(later_faults.begin(), later_faults.end(), std::back_inserter(earlier_faults));
        later_faults.clear();
      } else {
        later_faults.push_back(std::move(unpacked.error));
      }
    }
    if (number == 0) {
      log.error = (dumps_.size() > 1 ? "no dump is whole: " : "") + later_faults.back();
      later_faults.pop_back();
    } else if (!later_faults.empty()) {
      later_faults.back().insert(0, "the newest dump is not whole: ");
    }
    // A dump holds all that its recorder has counted, so damage to an earlier dump loses nothing.
    log.doubts.add_last_few(Doubt::Kind::guessed,
                            std::move(earlier_faults),
                            "earlier dumps are not whole");
    log.doubts.add_last_few(Doubt::Kind::broken, std::move(later_faults), "dumps are not whole");
    if (number == dumps_.size()) doubt_damage_after(number - 1, log.doubts);
    if (number != 0 && dumps_.size() > 1) {
      log.notes.push_back("the log holds " + detail::counted(dumps_.size(), "dump") + "; using " +
                          dumps_[number - 1].name() +
                          ", the last whole one; --dump N picks another");
    }
    if (found_.other_version_line != 0) {
      const bool may_be_newest = found_.other_version_line > dumps_.back().last_log_line();
      log.doubts.add(may_be_newest ? Doubt::Kind::broken : Doubt::Kind::guessed,
                     other_version_text(found_));
    }
    if (number != 0) read(number - 1, log);
  }

  void read_each(const TakeDump& take) const {
    const bool skips_first = dumps_.size() > 1 &&
                             dumps_.front().began_before_the_log(first_line_) &&
                             damage_between(found_, 0, dumps_.front().last_log_line()).empty();
    for (std::size_t index = skips_first ? 1 : 0; index != dumps_.size(); ++index) {
      ConsoleLog log;
      read(index, log);
      if (skips_first && index == 1) {
        log.doubts.guessed("leaving out " + dumps_.front().name() +
                           ", as the log starts within it");
      }
      if (log.ok()) doubt_damage_after(index, log.doubts);
      if (found_.other_version_line != 0 && index + 1 == dumps_.size()) {
        log.doubts.broken(other_version_text(found_));
      }
      take(index + 1, log);
    }
  }

 private:
  UnpackedDump unpack(std::size_t index) const {
    const Dump& dump = dumps_[index];
    UnpackedDump unpacked = dump.unpack();
    if (unpacked.error.empty()) return unpacked;

    // If the dump lacks its start or its end, the damaged lines may be as far away as the previous
    // or the next dump.
    std::size_t first = dump.first_log_line();
    std::size_t last = dump.last_log_line();
    if (!dump.has_its_start()) {
      first = index == 0 ? 0 : std::min(first, dumps_[index - 1].last_log_line());
    }
    if (!dump.has_its_end()) last = std::max(last, start_of_next(index));
    const std::string damage = damage_between(found_, first, last);
    if (!damage.empty()) unpacked.error += "; " + damage;
    return unpacked;
  }

  void read(std::size_t index, ConsoleLog& log) const {
    const UnpackedDump unpacked = unpack(index);
    log.error = unpacked.error;
    if (!log.ok()) return;
    read_dump_payload(unpacked.header, unpacked.payload, log);
    const auto later =
        std::upper_bound(failures_.begin(), failures_.end(), dumps_[index].first_log_line());
    if (later != failures_.begin()) {
      doubt_failed_op(later[-1], last_reset_lines_[index], log.doubts);
    }
  }

  std::size_t start_of_next(std::size_t index) const {
    return index + 1 == dumps_.size() ? SIZE_MAX : dumps_[index + 1].first_log_line();
  }

  void doubt_damage_after(std::size_t index, Doubts& doubts) const {
    const std::string damage =
        damage_between(found_, dumps_[index].last_log_line() + 1, start_of_next(index));
    if (!damage.empty()) doubts.broken(damage + ", so a later dump may be lost");
  }

  FoundFrames found_;  // its frames have been moved into dumps_
  std::vector<Dump> dumps_;
  std::string first_line_;
  std::vector<std::size_t> last_reset_lines_;
  std::vector<std::size_t> failures_;  // the log lines that say that an op failed
};

}  // namespace

bool read_console_frames(std::string_view text, DumpNumber dump, ConsoleLog& log) {
  FoundFrames found = find_frames(text);
  if (!found.has_intact()) return false;
  if (found.frames.empty()) {
    log.error = other_version_text(found);
  } else if (dump) {
    LoggedDumps(text, std::move(found)).read_numbered(*dump, log);
  } else {
    LoggedDumps(text, std::move(found)).read_last_whole(log);
  }
  return true;
}

bool read_every_frame_dump(std::string_view text, const TakeDump& take) {
  FoundFrames found = find_frames(text);
  if (found.frames.empty()) return false;
  LoggedDumps(text, std::move(found)).read_each(take);
  return true;
}

bool read_damaged_frames(std::string_view text, DumpNumber /*dump*/, ConsoleLog& log) {
  const FoundFrames found = find_frames(text);
  if (found.damaged.empty()) return false;
  log.error = "no console frame is intact: " + damage_between(found, 0, SIZE_MAX) +
              "; did the terminal wrap or cut its lines?";
  return true;
}

}  // namespace profwire::tool::logs
