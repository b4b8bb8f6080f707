#include "tool/read/frames/payload.hpp"

#include <map>
#include <string>
#include <utility>

#include <profwire/codec/decode.hpp>
#include <profwire/firmware/detail/dump_schema.hpp>
#include <profwire/wire/reader.hpp>

#include "tool/common/strings.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/read/model/fit.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

namespace dump = detail::dump;

// With ticks=1, each op has its times twice: in ticks, then in microseconds. Returns false if an op
// lacks the pair.
bool read_events(dump::Model& model, bool has_op_ticks, Profile& profile) {
  for (dump::Subgraph& graph : model.subgraphs) {
    if (graph.ops.empty()) continue;
    const bool is_the_run = profile.run().rows.empty();
    Section& section = is_the_run ? profile.run() : profile.sections.emplace_back();
    section.role = is_the_run ? Role::run : Role::nested_events;
    section.name = graph.name->empty() ? "main" : graph.name->view();
    for (dump::Op& event : graph.ops) {
      if (has_op_ticks && event.times.size() != 2) return false;
      tflite_profiling::OpProfileData op;
      op.node_type = event.node_type;
      op.name = event.name;
      op.run_order = event.run_order;
      if (!event.times.empty()) op.inference_microseconds = borrow(event.times[0]);
      section.rows.push_back(tflite_row(op, profile.runs));
    }
    section.has_metric[Metric::time] = true;
  }
  return true;
}

void read_whole_runs(const dump::Payload& payload, Profile& profile) {
  const dump::Stat& stat = *payload.run_ticks;
  const bool is_possible = *stat.count > 0 && *stat.min >= 0 && *stat.sum >= *stat.max &&
                           *stat.min <= *stat.sum / *stat.count &&
                           *stat.sum / *stat.count <= *stat.max;
  if (!is_possible) {
    profile.doubts.emplace_back("the whole runs' figures contradict each other, and are left out");
    return;
  }
  const auto time_of = [&](Optional<std::int64_t> ticks) {
    const auto count = static_cast<double>(*ticks);
    return profile.in_ticks ? count : ticks_to_microseconds(count, profile.tick_hz);
  };
  const auto runs = static_cast<std::uint64_t>(*stat.count);
  const double mean = time_of(stat.sum) / static_cast<double>(runs);
  profile.whole_run = {runs, mean, time_of(stat.min), time_of(stat.max), {}};
  if (runs != profile.runs) {
    profile.doubts.push_back("end_run() ended " + std::to_string(runs) + " of " +
                             detail::counted(profile.runs, "run") +
                             ", so the whole run's time leaves some out; put every run between "
                             "begin_run() and end_run(), and call reset() after start-up work");
  } else if (*payload.has_late_events) {
    profile.doubts.emplace_back(
        "events were recorded after end_run(), so the whole run's time leaves them out; call it "
        "after a run's last event");
  } else if (profile.dropped_events == 0 && profile.in_ticks) {
    // A difference this small is only the rounding error of a few operations on doubles.
    const double error = 1e-13 * mean;
    const double between = mean - profile.run().total(Metric::time);
    if (between >= -error) profile.whole_run->between_ops = between > error ? between : 0;
  }
}

// If the counter counts down, a short op seems to last nearly a whole period. The same happens now
// and then if the counter wraps earlier than the recorder was told.
void doubt_counter(std::uint64_t span_percent, Reading& reading) {
  constexpr std::uint64_t nearly_all = 95;
  if (span_percent == 0) return;
  const std::string text =
      "an op took " + std::to_string(span_percent) + "% of the counter's period";
  if (span_percent >= nearly_all) {
    reading.profile.doubts.push_back(
        text +
        ", as when the counter counts down, has fewer bits than the recorder was told, "
        "or is reloaded early");
  } else {
    reading.warnings.push_back(
        text +
        "; one that outlasts it would read too short, so check that it counts up, and "
        "take a wider or slower one");
  }
}

// Returns the payload without the fields that the dump adds to TFLite's message.
// Pre: it decodes.
std::string without_added_fields(std::string_view payload) {
  std::string message;
  std::size_t start = 0;
  bool keeps = false;
  for (Reader reader{Bytes(payload)};;) {
    const bool has_more = reader.next();
    const std::size_t end = has_more ? reader.offset() : payload.size();
    if (keeps) message += payload.substr(start, end - start);
    if (!has_more) return message;
    start = end;
    keeps = reader.number() < 1000 || reader.number() > 1002;
  }
}

}  // namespace

std::optional<DumpHeader> read_dump_header(std::string_view text) {
  DumpHeader header;
  std::map<std::string_view, std::uint64_t*> wanted = {{"runs", &header.runs},
                                                       {"dropped", &header.dropped},
                                                       {"hz", &header.hz}};
  while (!text.empty()) {
    std::string_view item = take_until(text, ' ');
    if (item == "ticks=1") header.has_op_ticks = true;
    if (take_prefix(item, "span=")) header.span_percent = take_decimal(item).value_or(0);
    const auto key = wanted.find(item.substr(0, item.find('=')));
    if (key == wanted.end()) continue;
    item.remove_prefix(key->first.size());
    const auto value = take_prefix(item, "=") ? take_decimal(item) : std::nullopt;
    if (!value || !item.empty()) return std::nullopt;
    *key->second = *value;
    wanted.erase(key);
  }
  return wanted.empty() ? std::optional(header) : std::nullopt;
}

void read_dump_payload(const DumpHeader& header, std::string_view bytes, const Models& models,
                       Reading& reading) {
  Profile& profile = reading.profile;
  profile.source = "device log";
  profile.timed_by = TimedBy::device;
  profile.in_run_order = true;
  profile.runs = header.runs;
  profile.dropped_events = header.dropped;
  profile.tick_hz = header.hz;
  profile.in_ticks = header.has_op_ticks || header.hz == 0 || header.hz == 1'000'000;
  profile.has_whole_microseconds = !profile.in_ticks;

  GrowingArena lists;
  dump::Payload payload;
  const Status status = decode(profile.texts.keep(std::string(bytes)), payload, lists);
  if (!status.ok()) {
    reading.error = std::string("the dump arrived whole but holds no profile: ") +
                    status.message() + " at byte " + std::to_string(status.offset());
  } else if (header.has_op_ticks && (header.hz == 0 || header.hz > UINT32_MAX)) {
    reading.error = "the dump has ticks=1, and no rate from 1 to 4294967295 Hz";
  } else if (!read_events(payload.model.ensure(lists), header.has_op_ticks, profile)) {
    reading.error = "the dump has ticks=1, and ops that lack their ticks";
  } else {
    reading.error = check_recorded_events(models, profile);
  }
  if (!reading.ok()) return;

  profile.model_name = *payload.model_name;
  if (payload.arena_bytes) profile.arena_bytes = *payload.arena_bytes;
  if (header.hz != 0) reading.message_bytes = without_added_fields(bytes);
  if (header.dropped != 0) {
    profile.doubts.push_back("the device dropped " + detail::counted(header.dropped, "event") +
                             ", so some ops are missing: raise the recorder's capacity, call "
                             "begin_run() before each run, and end every event");
  }
  doubt_counter(header.span_percent, reading);
  if (payload.run_ticks) read_whole_runs(payload, profile);
}

}  // namespace profwire::tool
