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

#include <profwire/schemas/tfprof_log.hpp>

#include "tool/report/export/formats.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/print/records.hpp"

namespace profwire::tool::report {
namespace {

// Up to this many microseconds, a time is exact in the double of a JSON reader, and its nanoseconds
// fit in a viewer's int64.
constexpr std::int64_t latest_time = std::int64_t{1} << 53;
// Names are clipped, because every event repeats its op's name.
constexpr std::size_t max_name_bytes = 1024;

struct TraceEvent {
  std::int64_t start;
  std::int64_t duration;
  std::int64_t step;
  std::string_view name;
  std::string_view type;
};

struct Timeline {
  std::map<std::string_view, std::vector<TraceEvent>> devices;
  std::size_t unusable_count = 0;
  TextStore texts;

  void add(const tfprof::ProfileNode& node) {
    TraceEvent event{0, 0, 0, texts.clip(node.name, max_name_bytes), texts.clip(node.op)};
    for (const auto& step : node.execs) {
      event.step = step.key;
      for (const auto& device : step.value.cpu_execs) add(device.key, device.value, event);
      for (const auto& device : step.value.accelerator_execs) add(device.key, device.value, event);
    }
  }

  void add(std::string_view device, const tfprof::ExecTime& spans, TraceEvent event) {
    std::vector<TraceEvent>* events = nullptr;
    for (const auto& span : spans.times) {
      const auto& pair = span.int64_values;
      if (pair.size() < 2 || pair[0] < 0 || pair[1] < 0 || pair[1] > latest_time - pair[0]) {
        ++unusable_count;
        continue;
      }
      event.start = pair[0];
      event.duration = pair[1];
      if (events == nullptr) events = &devices[device];
      events->push_back(event);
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
  std::size_t take(const TraceEvent& event) {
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
  void add_device(std::string_view device, const std::vector<TraceEvent>& events) {
    const double process = next_id_;
    add_name("process_name", process, process, device);
    Lanes lanes;
    for (const TraceEvent& event : events) {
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
  if (!job.input.is<tfprof::ProfileProto>()) {
    return job.diagnostics.error(
        job.file,
        "a timeline needs start times, and this profile (" + std::string(job.profile.source) +
            ") has none; only tfprof's ProfileProto has them, and --to svg shows the rest");
  }
  Timeline timeline;
  for (std::size_t i = 0; i != job.input.messages.size(); ++i) {
    for (const auto& node : job.input.message<tfprof::ProfileProto>(i).nodes) {
      timeline.add(node.value);
    }
  }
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

}  // namespace profwire::tool::report
