#include "tool/read/console/reading.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/frames/frame_reader.hpp"

namespace profwire::tool {
namespace {

Readings refusal_of_frames(std::string error) {
  Readings readings(1);
  readings[0].error = std::move(error);
  return readings;
}

}  // namespace

Readings read_console_frames(std::string_view text, const LogRequest& request) {
  if (!contains(text, "@")) return {};
  const std::size_t wanted = request.dump.value_or(every_dump);
  Readings readings;
  std::map<std::size_t, std::vector<Loss>> losses;  // by how many dumps had started
  const auto keep_dump = [&](Reading& dump) {
    if (wanted != every_dump && wanted != dump.number) return;
    const std::size_t index = wanted == every_dump ? dump.number - 1 : 0;
    readings.resize(std::max(readings.size(), index + 1));
    readings[index] = std::move(dump);
  };
  FrameReader reader(request.models, keep_dump, [&](const std::string& loss) {
    std::vector<Loss>& list = losses[reader.dump_count()];
    if (list.size() != most_listed_items) list.push_back({loss});
  });
  reader.read(text);
  reader.finish();

  const std::string& other_version = reader.other_version();
  if (reader.dump_count() == 0) {
    return other_version.empty() ? Readings() : refusal_of_frames(other_version);
  }
  if (readings.empty()) return refusal_of_frames(no_such_dump(wanted, reader.dump_count(), "dump"));
  if (wanted != every_dump) {
    if (!other_version.empty()) readings[0].profile.warnings.push_back(other_version);
    return readings;
  }
  if (reader.began_late() && readings.size() > 1) {
    readings.erase(readings.begin());
    readings.back().notes.emplace_back("leaving out dump 1, as the log starts within it");
  }
  for (auto& [count, list] : losses) {
    const std::size_t first = readings[0].number;
    (count < first ? readings[0].losses_before : readings[count - first].losses) = std::move(list);
  }
  // Such a frame may be of any model, so it counts as a loss wherever it stands.
  if (!other_version.empty()) readings.back().losses.push_back({other_version});
  return readings;
}

Readings read_damaged_frames(std::string_view text, const LogRequest& request) {
  if (!contains(text, "@")) return {};
  const auto ignore = [](const auto&) {};
  FrameReader reader(request.models, ignore, ignore);
  reader.read(text);
  if (reader.damaged_line() == 0) return {};
  return refusal_of_frames("no console frame is intact: " + log_line(reader.damaged_line()) +
                           " is damaged; did the terminal wrap or cut its lines?");
}

}  // namespace profwire::tool
