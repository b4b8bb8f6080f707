#include "tool/read/frames/frame_dumps.hpp"

#include <algorithm>
#include <map>
#include <utility>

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
    for (Lines line(text); line.next();) {
      if (line.number() == 1) first_line_ = line.text();
      if (says_that_an_op_failed(line.text())) failures_.push_back(line.number());
    }
  }

  Readings read(std::optional<std::size_t> wanted) const {
    Readings readings;
    const bool takes_all = wanted.value_or(every_dump) == every_dump;
    const std::size_t last = takes_all ? dumps_.size() : wanted.value_or(0);
    if (last > dumps_.size()) {
      readings.emplace_back().error = no_such_dump(last, dumps_.size(), "dump");
      return readings;
    }
    const bool skips_first = takes_all && last > 1 && dumps_[0].began_before_the_log(first_line_) &&
                             damage_between(found_, 0, dumps_[0].last_log_line()).empty();
    ResetTracker resets;
    for (std::size_t index = skips_first ? 1 : 0; index != last; ++index) {
      if (!takes_all) readings.clear();  // the earlier ones are read only for their resets
      Reading& reading = readings.emplace_back(read_one(index, resets));
      if (takes_all && reading.ok()) note_damage_around(index, reading);
      mark_continued(readings);
    }
    Reading& newest = readings.back();
    if (skips_first) {
      newest.notes.push_back("leaving out " + dumps_[0].name() + ", as the log starts within it");
    }
    if (found_.other_version_line != 0) {
      if (takes_all) {
        newest.losses.push_back({other_version_text(found_)});
      } else {
        newest.profile.warnings.push_back(other_version_text(found_));
      }
    }
    if (takes_all && !failures_.empty() && failures_.back() > dumps_.back().first_log_line()) {
      newest.losses.push_back({unreported_failure_text(failures_.back())});
    }
    return readings;
  }

 private:
  Reading read_one(std::size_t index, ResetTracker& resets) const {
    const Dump& dump = dumps_[index];
    Reading reading = dump.read(models_);
    if (reading.ok()) {
      const auto later =
          std::upper_bound(failures_.begin(), failures_.end(), dump.first_log_line());
      const std::size_t failure = later == failures_.begin() ? 0 : later[-1];
      resets.check(dump, failure, reading.profile);
      if (index != 0 && failure > dumps_[index - 1].first_log_line())
        reading.failure_before = failed_op_text(failure);
    } else if (!dump.has_all_frames()) {
      // If the dump lacks its start or its end, the damaged lines may be as far away as the
      // previous or the next dump.
      std::size_t first = dump.first_log_line();
      std::size_t last = dump.last_log_line();
      if (!dump.has_its_start()) {
        first = index == 0 ? 0 : std::min(first, dumps_[index - 1].last_log_line());
      }
      if (!dump.has_its_end()) last = std::max(last, start_of_next(index));
      const std::string damage = damage_between(found_, first, last);
      if (!damage.empty()) reading.error += "; " + damage;
    }
    return reading;
  }

  std::size_t start_of_next(std::size_t index) const {
    return index + 1 == dumps_.size() ? SIZE_MAX : dumps_[index + 1].first_log_line();
  }

  void note_damage_around(std::size_t index, Reading& reading) const {
    const auto note = [this](std::size_t first, std::size_t last, std::vector<Loss>& losses) {
      const std::string damage = damage_between(found_, first, last);
      if (!damage.empty()) losses.push_back({damage + ", so a dump may be lost"});
    };
    if (index == 0) note(0, dumps_[0].first_log_line(), reading.losses_before);
    note(dumps_[index].last_log_line() + 1, start_of_next(index), reading.losses);
  }

  const Models& models_;
  FoundFrames found_;  // its frames have been moved into dumps_
  std::vector<Dump> dumps_;
  std::string first_line_;
  std::vector<std::size_t> failures_;  // the log lines that say that an op failed
};

}  // namespace

Readings read_console_frames(std::string_view text, const LogRequest& request) {
  FoundFrames found = find_frames(text);
  if (!found.has_intact()) return {};
  if (!found.frames.empty()) {
    return LoggedDumps(text, std::move(found), request.models).read(request.dump);
  }
  Readings readings(1);
  readings[0].error = other_version_text(found);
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
