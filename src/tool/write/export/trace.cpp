// Writes a timeline in Chrome's trace event format, which Perfetto opens. Each device becomes a
// process, with as many threads ("lanes") as it had ops running at the same time.
#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tool/common/numbers.hpp"
#include "tool/write/export/formats.hpp"
#include "tool/write/records.hpp"

namespace profwire::tool {
namespace {

// Gives each call the lowest lane that is free, because a viewer takes overlapping events in one
// thread for nested calls. Perfetto treats ids as Linux does: thread ids are unique across
// processes, and the first thread of a process has the process's id. Returns the next unused id.
std::size_t add_device(std::vector<TimedCall>& calls, std::size_t process, JsonWriter& json) {
  const auto add_name = [&](std::string_view kind, std::size_t thread, std::string_view name) {
    const JsonText args = json_object({{"name", name}});
    json.add_record(
        {{"ph", "M"}, {"name", kind}, {"pid", process}, {"tid", thread}, {"args", args}});
  };
  add_name("process_name", process, calls.front().device);
  std::stable_sort(calls.begin(), calls.end(), [](const auto& a, const auto& b) {
    return std::pair(a.start, a.duration) < std::pair(b.start, b.duration);
  });
  std::multimap<std::int64_t, std::size_t> busy;  // by the end of the thread's call
  std::set<std::size_t> idle;
  for (const TimedCall& call : calls) {
    for (; !busy.empty() && busy.begin()->first <= call.start; busy.erase(busy.begin())) {
      idle.insert(busy.begin()->second);
    }
    const std::size_t thread = idle.empty() ? process + busy.size() : *idle.begin();
    if (idle.erase(thread) == 0)
      add_name("thread_name", thread, "lane " + std::to_string(busy.size() + 1));
    busy.emplace(call.start + call.duration, thread);
    json.add_record({{"ph", "X"},
                     {"name", call.name},
                     {"cat", call.type},
                     {"pid", process},
                     {"tid", thread},
                     {"ts", call.start},
                     {"dur", call.duration},
                     {"args", json_object({{"type", call.type}, {"step", call.step}})}});
  }
  return process + busy.size() + idle.size();
}

}  // namespace

ExitStatus write_trace(const ExportJob& job) {
  // Up to this many microseconds, a time is exact in the double of a JSON reader, and its
  // nanoseconds fit in a viewer's int64.
  constexpr std::int64_t latest = std::int64_t{1} << 53;
  std::map<std::string_view, std::vector<TimedCall>> devices;
  std::size_t unusable = 0;
  bool has_starts = false;  // a writer that knows none leaves them all at zero
  for (const TimedCall& call : job.profile.timeline.value_or(std::vector<TimedCall>())) {
    if (call.start < 0 || call.duration < 0 || call.duration > latest - call.start) {
      ++unusable;
    } else {
      devices[call.device].push_back(call);
      has_starts |= call.start != 0;
    }
  }
  if (unusable != 0) {
    job.warning("leaving out " + counted(unusable, "call") +
                " whose start or duration is missing, negative or out of range");
  }
  if (!has_starts) {
    return job.error(
        "a timeline needs start times, and only tfprof's ProfileProto of a "
        "traced step has them; --to svg shows the rest");
  }
  JsonWriter json(job.output);
  json.begin_object();
  json.begin_array("traceEvents");
  std::size_t next_id = 1;
  for (auto& device : devices) next_id = add_device(device.second, next_id, json);
  json.end();
  json.end();
  return ExitStatus::done;
}

}  // namespace profwire::tool
