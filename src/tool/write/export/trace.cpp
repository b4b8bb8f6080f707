// Writes a timeline in Chrome's trace event format, which Perfetto opens. Each device becomes a
// process, with as many threads ("lanes") as it had ops running at the same time.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <queue>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tool/common/numbers.hpp"
#include "tool/write/export/formats.hpp"
#include "tool/write/records.hpp"

namespace profwire::tool {
namespace {

// Up to this many microseconds, a time is exact in the double of a JSON reader, and its nanoseconds
// fit in a viewer's int64.
constexpr std::int64_t latest_time = std::int64_t{1} << 53;

struct Timeline {
  std::map<std::string_view, std::vector<TimedCall>> devices;
  std::size_t unusable_count = 0;

  void add(const TimedCall& call) {
    if (call.start < 0 || call.duration < 0 || call.duration > latest_time - call.start) {
      ++unusable_count;
    } else {
      devices[call.device].push_back(call);
    }
  }

  // A writer that knows no start times leaves them all at zero.
  // Pre: each device's events are sorted by their start.
  bool has_start_times() const {
    return std::any_of(devices.begin(), devices.end(), [](const auto& device) {
      return device.second.back().start != 0;
    });
  }
};

// Assigns events to lanes so that none overlap in a lane, because a viewer takes overlapping events
// in one thread for nested calls.
class Lanes {
 public:
  // Returns the lowest free lane, counting from 0.
  // Pre: events are given in order of their start.
  std::size_t take(const TimedCall& event) {
    for (; !busy_.empty() && busy_.top().first <= event.start; busy_.pop()) {
      free_.insert(busy_.top().second);
    }
    const std::size_t lane = free_.empty() ? busy_.size() : *free_.begin();
    free_.erase(lane);
    busy_.emplace(event.start + event.duration, lane);
    return lane;
  }

 private:
  using EndAndLane = std::pair<std::int64_t, std::size_t>;
  std::priority_queue<EndAndLane, std::vector<EndAndLane>, std::greater<>> busy_;
  std::set<std::size_t> free_;
};

class TraceWriter {
 public:
  explicit TraceWriter(Output& output) : json_(output) {}

  void write(const Timeline& timeline) {
    json_.begin_object();
    json_.begin_array("traceEvents");
    for (const auto& [device, events] : timeline.devices) add_device(device, events);
    json_.end();
    json_.end();
  }

 private:
  // Perfetto treats ids as Linux does: thread ids are unique across processes, and the first thread
  // of a process has the process's id.
  void add_device(std::string_view device, const std::vector<TimedCall>& events) {
    const double process = next_id_;
    add_name("process_name", process, process, device);
    Lanes lanes;
    for (const TimedCall& event : events) {
      const std::size_t lane = lanes.take(event);
      const double thread = process + static_cast<double>(lane);
      if (thread == next_id_) {
        add_name("thread_name", process, next_id_++, "lane " + std::to_string(lane + 1));
      }
      json_.add_record_with({{"ph", std::string_view("X")},
                             {"name", event.name},
                             {"cat", event.type},
                             {"pid", process},
                             {"tid", thread},
                             {"ts", static_cast<double>(event.start)},
                             {"dur", static_cast<double>(event.duration)}},
                            "args",
                            {{"type", event.type}, {"step", static_cast<double>(event.step)}});
    }
  }

  void add_name(std::string_view kind, double process, double thread, std::string_view name) {
    json_.add_record_with(
        {{"ph", std::string_view("M")}, {"name", kind}, {"pid", process}, {"tid", thread}},
        "args",
        {{"name", name}});
  }

  JsonWriter json_;
  double next_id_ = 1;
};

}  // namespace

ExitStatus write_trace(const ExportJob& job) {
  if (!job.profile.timeline) {
    return job.diagnostics.error(
        job.file,
        "a timeline needs start times, and this profile (" + std::string(job.profile.source) +
            ") has none; only tfprof's ProfileProto has them, and --to svg shows the rest");
  }
  Timeline timeline;
  for (const TimedCall& call : *job.profile.timeline) timeline.add(call);
  for (auto& [device, events] : timeline.devices) {
    std::stable_sort(events.begin(), events.end(), [](const auto& a, const auto& b) {
      return std::pair(a.start, a.duration) < std::pair(b.start, b.duration);
    });
  }
  if (timeline.unusable_count != 0) {
    job.diagnostics.warning(job.file,
                            "leaving out " + counted(timeline.unusable_count, "call") +
                                " whose start or duration is missing, negative or out of range");
  }
  if (!timeline.has_start_times()) {
    return job.diagnostics.error(job.file,
                                 "a timeline needs start times, and this ProfileProto has none; "
                                 "trace a step, and give its RunMetadata to add_step()");
  }
  TraceWriter(job.output).write(timeline);
  return ExitStatus::done;
}

}  // namespace profwire::tool
