#include "tool/logs/frames/payload.hpp"

#include <map>
#include <string>
#include <utility>

#include <profwire/codec/decode.hpp>
#include <profwire/codec/merge.hpp>
#include <profwire/firmware/detail/dump_schema.hpp>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool::logs {
namespace {

namespace dump = detail::dump;

// Returns false, and sets the log's error, if the payload does not decode.
template <class Message>
bool decode_payload(std::string_view payload, Message& message, ConsoleLog& log) {
  DecodeOptions options;
  options.copy_strings = true;
  const Status status = decode(payload, message, log.arena, options);
  if (!status.ok()) {
    log.error = std::string("the dump arrived whole but holds no profile: ") + status.message() +
                " at byte " + std::to_string(status.offset());
  }
  return status.ok();
}

// With ticks=1, each op has its times twice: in ticks, then in microseconds. `profile` kept only
// the second, and this replaces it with the first from `payload`. Returns false if an op lacks the
// pair.
// Pre: both messages were decoded from the same bytes.
bool put_ticks_in_place(dump::Payload& payload, tflite_profiling::BenchmarkProfilingData& profile) {
  if (profile.init_profile || !profile.runtime_profile->delegate_profiles.empty()) return false;
  for (std::size_t graph = 0; graph != payload.model->subgraphs.size(); ++graph) {
    auto& ops = payload.model.get()->subgraphs[graph].ops;
    auto& rows = profile.runtime_profile.get()->subgraph_profiles[graph].per_op_profiles;
    for (std::size_t i = 0; i != ops.size(); ++i) {
      if (ops[i].times.size() != 2) return false;
      rows[i].inference_microseconds = borrow(ops[i].times[0]);
    }
  }
  return true;
}

void read_op_ticks(dump::Payload& payload, ConsoleLog& log) {
  if (!clone(log.profile, log.rounded_by_device.ensure(log.arena), log.arena).ok()) {
    log.error = "out of memory";
  } else if (log.facts.tick_hz == 0 || log.facts.tick_hz > UINT32_MAX) {
    log.error = "the dump has ticks=1, and no rate from 1 to 4294967295 Hz";
  } else if (!put_ticks_in_place(payload, log.profile)) {
    log.error = "the dump has ticks=1, and ops that lack their ticks";
  }
  log.facts.units_per_second = log.facts.tick_hz;
}

void read_run_ticks(const dump::Payload& payload, ConsoleLog& log) {
  const dump::Stat& stat = *payload.run_ticks;
  const bool is_possible = *stat.count > 0 && *stat.min >= 0 && *stat.sum >= *stat.max &&
                           *stat.min <= *stat.sum / *stat.count &&
                           *stat.sum / *stat.count <= *stat.max;
  if (!is_possible) {
    return log.doubts.broken("the whole runs' figures contradict each other, and are left out");
  }
  RunTicks& ticks = log.facts.run_ticks.emplace();
  ticks.count = static_cast<std::uint64_t>(*stat.count);
  ticks.sum = static_cast<std::uint64_t>(*stat.sum);
  ticks.shortest = static_cast<std::uint64_t>(*stat.min);
  ticks.longest = static_cast<std::uint64_t>(*stat.max);
  if (ticks.count != log.facts.run_count) {
    log.doubts.broken("end_run() ended " + std::to_string(ticks.count) + " of " +
                      detail::counted(log.facts.run_count, "run") +
                      ", so the whole run's time leaves some out; put every run between "
                      "begin_run() and end_run(), and call reset() after start-up work");
  } else if (*payload.has_late_events) {
    log.doubts.broken(
        "events were recorded after end_run(), so the whole run's time leaves them out; call it "
        "after a run's last event");
  } else {
    ticks.holds_all_ops = log.facts.dropped_events == 0;
  }
}

// If the counter counts down, a short op seems to last nearly a whole period. The same happens now
// and then if the counter wraps earlier than the recorder was told.
void doubt_counter(std::uint64_t span_percent, Doubts& doubts) {
  constexpr std::uint64_t nearly_all = 95;
  if (span_percent == 0) return;
  const std::string text =
      "an op took " + std::to_string(span_percent) + "% of the counter's period";
  if (span_percent >= nearly_all) {
    doubts.broken(text +
                  ", as when the counter counts down, has fewer bits than the recorder was told, "
                  "or is reloaded early");
  } else {
    doubts.guessed(text +
                   "; one that outlasts it would read too short, so check that it counts up, and "
                   "take a wider or slower one");
  }
}

}  // namespace

std::optional<DumpHeader> read_dump_header(std::string_view text) {
  DumpHeader header;
  std::map<std::string_view, std::uint64_t*> wanted = {{"runs", &header.facts.run_count},
                                                       {"dropped", &header.facts.dropped_events},
                                                       {"hz", &header.facts.tick_hz}};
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
  header.facts.units_per_second = header.facts.tick_hz != 0 ? in_microseconds : 0;
  return wanted.empty() ? std::optional(header) : std::nullopt;
}

void read_dump_payload(const DumpHeader& header, std::string_view payload, ConsoleLog& log) {
  if (!decode_payload(payload, log.profile, log)) return;
  log.facts = header.facts;
  if (log.facts.dropped_events != 0) {
    log.doubts.broken("the device dropped " + detail::counted(log.facts.dropped_events, "event") +
                      ", so some ops are missing: raise the recorder's capacity, call "
                      "begin_run() before each run, and end every event");
  }
  doubt_counter(header.span_percent, log.doubts);
  if (!header.has_op_ticks && log.profile.unknown_fields.empty()) return;

  // Decode the payload again with the dump's own schema, which has the fields that upstream's
  // lacks.
  dump::Payload extended;
  if (!decode_payload(payload, extended, log)) return;
  log.profile.unknown_fields = std::move(extended.unknown_fields);
  if (extended.arena_bytes) log.facts.arena_bytes = *extended.arena_bytes;
  if (extended.run_ticks) read_run_ticks(extended, log);
  if (header.has_op_ticks) read_op_ticks(extended, log);
}

}  // namespace profwire::tool::logs
