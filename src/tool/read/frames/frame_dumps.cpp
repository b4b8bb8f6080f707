#include "tool/read/frames/frame_dumps.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/read/console/failure.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/frames/continued.hpp"
#include "tool/read/frames/dump.hpp"
#include "tool/read/frames/resets.hpp"

namespace profwire::tool {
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
  LoggedDumps(std::string_view text, FoundFrames found, const Models& models)
      : models_(models),
        found_(std::move(found)),
        dumps_(group_into_dumps(std::move(found_.frames))) {
    ResetTracker resets;
    for (const Dump& dump : dumps_) last_reset_lines_.push_back(resets.next(dump));
    for (Lines line(text); line.next();) {
      if (line.number() == 1) first_line_ = line.text();
      if (says_that_an_op_failed(line.text())) failures_.push_back(line.number());
    }
  }

  void read_numbered(std::size_t number, Reading& log) const {
    if (number > dumps_.size()) {
      log.error = no_such_dump(number, dumps_.size(), "dump");
    } else {
      read(number - 1, log);
    }
    if (found_.other_version_line != 0) log.warnings.push_back(other_version_text(found_));
  }

  void read_last_whole(Reading& log) const {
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
    Doubts& doubts = log.profile.doubts;
    add_last_few(log.warnings, std::move(earlier_faults), "earlier dumps are not whole");
    add_last_few(doubts, std::move(later_faults), "dumps are not whole");
    if (number == dumps_.size()) doubt_damage_after(number - 1, doubts);
    if (number != 0 && dumps_.size() > 1) {
      log.notes.push_back("the log holds " + detail::counted(dumps_.size(), "dump") + "; using " +
                          dumps_[number - 1].name() +
                          ", the last whole one; --dump N picks another");
    }
    if (found_.other_version_line != 0) {
      const bool may_be_newest = found_.other_version_line > dumps_.back().last_log_line();
      (may_be_newest ? doubts : log.warnings).push_back(other_version_text(found_));
    }
    if (number != 0) read(number - 1, log);
  }

  Readings read_each() const {
    const bool skips_first = dumps_.size() > 1 &&
                             dumps_.front().began_before_the_log(first_line_) &&
                             damage_between(found_, 0, dumps_.front().last_log_line()).empty();
    Readings readings;
    std::size_t continued = 0;
    for (std::size_t index = skips_first ? 1 : 0; index != dumps_.size(); ++index) {
      Reading log;
      read(index, log);
      if (log.ok()) doubt_damage_after(index, log.profile.doubts);
      continued += add_in_place_of_continued(std::move(log), readings);
    }
    Reading& last = readings.back();
    if (found_.other_version_line != 0) last.profile.doubts.push_back(other_version_text(found_));
    if (skips_first) {
      last.warnings.push_back("leaving out " + dumps_.front().name() +
                              ", as the log starts within it");
    }
    if (continued != 0) {
      last.notes.push_back(
          "leaving out " + detail::counted(continued, "dump") +
          " whose runs seem to be in a later one too, as from a recorder that is not "
          "reset; if they are not, give each dump a file");
    }
    return readings;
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

  void read(std::size_t index, Reading& log) const {
    const UnpackedDump unpacked = unpack(index);
    log.number = index + 1;
    log.error = unpacked.error;
    if (!log.ok()) return;
    read_dump_payload(unpacked.header, unpacked.payload, models_, log);
    const auto later =
        std::upper_bound(failures_.begin(), failures_.end(), dumps_[index].first_log_line());
    if (later != failures_.begin()) {
      doubt_failed_op(later[-1], last_reset_lines_[index], log.profile.doubts);
    }
  }

  std::size_t start_of_next(std::size_t index) const {
    return index + 1 == dumps_.size() ? SIZE_MAX : dumps_[index + 1].first_log_line();
  }

  void doubt_damage_after(std::size_t index, Doubts& doubts) const {
    const std::string damage =
        damage_between(found_, dumps_[index].last_log_line() + 1, start_of_next(index));
    if (!damage.empty()) doubts.push_back(damage + ", so a later dump may be lost");
  }

  const Models& models_;
  FoundFrames found_;  // its frames have been moved into dumps_
  std::vector<Dump> dumps_;
  std::string first_line_;
  std::vector<std::size_t> last_reset_lines_;
  std::vector<std::size_t> failures_;  // the log lines that say that an op failed
};

}  // namespace

Readings read_console_frames(std::string_view text, const LogRequest& request) {
  FoundFrames found = find_frames(text);
  if (!found.has_intact()) return {};
  Readings readings(1);
  if (found.frames.empty()) {
    readings[0].error = other_version_text(found);
    return readings;
  }
  const LoggedDumps dumps(text, std::move(found), request.models);
  if (request.dump == every_dump) return dumps.read_each();
  if (request.dump) {
    dumps.read_numbered(*request.dump, readings[0]);
  } else {
    dumps.read_last_whole(readings[0]);
  }
  return readings;
}

Readings read_damaged_frames(std::string_view text, const LogRequest& /*request*/) {
  const FoundFrames found = find_frames(text);
  if (found.damaged.empty()) return {};
  Readings readings(1);
  readings[0].error = "no console frame is intact: " + damage_between(found, 0, SIZE_MAX) +
                      "; did the terminal wrap or cut its lines?";
  return readings;
}

}  // namespace profwire::tool
