#include "tool/read/bridge/bridge.hpp"

#include <algorithm>

#include "tool/profile/time_units.hpp"
#include "tool/read/model/subgraphs.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool::logs {

Reading reading_of(std::size_t number, ConsoleLog& log, const LogRequest& request) {
  Reading reading;
  Profile& profile = reading.profile;
  const LogFacts& facts = log.facts;
  reading.number = number;
  reading.error = log.error;
  reading.notes = log.notes;
  for (const Doubt& doubt : log.doubts) {
    (doubt.kind == Doubt::Kind::guessed ? reading.warnings : profile.doubts).push_back(doubt.text);
  }
  profile.benchmark_runs = log.benchmark_runs;
  reading.message_text = log.message_text;
  reading.message_line = log.message_line;
  if (!log.ok() || !log.message_text.empty()) return reading;
  read_message(log.profile, {}, profile);
  profile.arena = std::move(log.arena);
  const auto inferred = static_cast<double>(std::max<std::uint64_t>(profile.runs, 1));
  const auto stated = static_cast<double>(std::max<std::uint64_t>(facts.run_count, 1));
  profile.runs = facts.run_count;
  for (Section& section : profile.sections) {
    if (facts.is_from_device && section.role == Role::subgraph) section.role = Role::nested_events;
    for (Row& row : section.rows) {
      if (section.is_initialization() || inferred == stated) continue;
      row.figures[Metric::time] *= inferred / stated;
      if (row.calls) *row.calls *= inferred / stated;
    }
  }
  profile.has_whole_microseconds = false;
  profile.timed_by = facts.is_from_device ? TimedBy::device : TimedBy::benchmark_model;
  profile.source = facts.is_from_device ? "device log" : "benchmark_model's table";
  profile.dropped_events = facts.dropped_events;
  profile.may_lack_its_start = facts.may_lack_its_start;
  profile.may_lack_its_end = facts.may_lack_its_end;
  if (profile.run().has_only_types()) {
    for (Row& row : profile.run().rows) {
      row.op_count = 0;
      row.call_times = {};
      row.run_order.reset();
      if (facts.is_from_device) row.calls.reset();
    }
  }
  if (facts.slowest_run) profile.run().slowest_run = SlowestRun{*facts.slowest_run};
  if (request.dump == every_dump && facts.run_times.size() > 1) {
    profile.measurement_noun = "run";
    for (const double time : facts.run_times) profile.measurements.push_back({{{time}}, 1});
  }
  profile.in_ticks = true;
  profile.tick_hz = facts.units_per_second;
  convert_to_microseconds(profile);
  profile.tick_hz = 0;
  if (!facts.is_from_device) reading.error = settle_subgraphs(request.models, profile);
  return reading;
}

}  // namespace profwire::tool::logs
