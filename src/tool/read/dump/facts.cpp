#include "tool/read/dump/facts.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <profwire/codec/decode.hpp>
#include <profwire/codec/merge.hpp>
#include <profwire/wire/reader.hpp>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/units.hpp"
#include "tool/read/model/fit.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

using detail::dump::Facts;

// Replaces the microseconds by the nearest number of ticks that has these low bits. Returns false
// if that would not round to them.
bool restore_ticks(Optional<std::int64_t>& time, std::uint32_t low_bits, double ticks_in_one) {
  constexpr double period = detail::dump::low_ticks_mask + 1.0;
  if (!time) return true;
  const double estimate = static_cast<double>(*time) * ticks_in_one;
  const double ticks = low_bits + period * std::round((estimate - low_bits) / period);
  if (ticks < 0 || ticks >= 0x1p63) return false;
  time = static_cast<std::int64_t>(ticks);
  return std::fabs(ticks - estimate) <= ticks_in_one / 2 + 1e-14 * estimate + 1e-6;
}

// Returns a copy of the message in ticks, or null if the facts' low_ticks are not those of its ops.
const TfliteMessage* with_exact_ticks(const TfliteMessage& message, const Facts& facts,
                                      GrowingArena& arena) {
  TfliteMessage& copy = Box<TfliteMessage>().ensure(arena);
  bool fits = merge(message, copy, arena).ok();
  const double ticks_in_one = *facts.tick_hz / 1e6;
  const std::uint32_t* low_bits = facts.low_ticks.begin();
  for_each_op(copy, arena, [&](detail::dump::Op& op) {
    detail::dump::Stat& stat = op.inference_microseconds.ensure(arena);
    for (auto* const time : {&stat.first, &stat.min, &stat.max, &stat.sum}) {
      fits &= low_bits != facts.low_ticks.end() && restore_ticks(*time, *low_bits++, ticks_in_one);
    }
    const double variance = static_cast<double>(*stat.variance) * ticks_in_one * ticks_in_one;
    if (stat.variance) stat.variance = static_cast<float>(std::fmin(variance, 1e38));
    // No report shows `last`, and the other two follow from the rest.
    stat.last.reset();
    stat.avg.reset();
    stat.stddev.reset();
  });
  return fits && low_bits == facts.low_ticks.end() ? &copy : nullptr;
}

// The facts have ticks wherever there are any, even if the ops have only microseconds.
double in_unit_of_ops(double time, const Profile& profile) {
  return profile.in_ticks || profile.tick_hz == 0 ? time
                                                  : ticks_to_microseconds(time, profile.tick_hz);
}

void read_whole_runs(const Facts& facts, Profile& profile) {
  const detail::dump::Stat& stat = *facts.whole_runs;
  const bool is_possible = *stat.count > 0 && *stat.min >= 0 && *stat.sum >= *stat.max &&
                           *stat.min <= *stat.sum / *stat.count &&
                           (!stat.max || *stat.sum / *stat.count <= *stat.max);
  if (!is_possible) {
    profile.doubts.emplace_back("the whole runs' figures contradict each other, and are left out");
    return;
  }
  const auto time_of = [&](Optional<std::int64_t> time) {
    return time ? std::optional(in_unit_of_ops(static_cast<double>(*time), profile)) : std::nullopt;
  };
  const auto runs = static_cast<std::uint64_t>(*stat.count);
  const double mean = time_of(stat.sum).value_or(0) / static_cast<double>(runs);
  profile.whole_run = {runs, mean, time_of(stat.min), time_of(stat.max), {}};
  profile.whole_run->rows_include_warmup = *facts.ops_include_warmup;
}

void read_recorder_state(const Facts& facts, Profile& profile) {
  profile.recorder = {*facts.counter_bits,
                      *facts.has_late_events,
                      *facts.has_mixed_rates,
                      *facts.lacks_initialization};
  profile.has_uneven_stages = *facts.has_uneven_stages;
  // If no top-level event ended, those inside them make no run.
  if (profile.run().subgraph_index.value_or(0) != 0) profile.sections = {Section()};
  const std::set<std::int64_t> stages(facts.stages.begin(), facts.stages.end());
  for (Section& section : profile.sections) {
    if (section.role == Role::subgraph) {
      const bool is_a_stage = stages.count(section.subgraph_index.value_or(0)) != 0;
      section.role = is_a_stage ? Role::stage : Role::nested_events;
    }
    if (!*facts.has_uneven_stages) continue;
    // Nothing says how many calls the slowest run had.
    for (Row& row : section.rows) row.max_per_run.reset();
  }

  Doubts& doubts = profile.doubts;
  if (profile.dropped_events != 0) {
    doubts.push_back(
        "the device dropped " + detail::counted(profile.dropped_events, "event") +
        ", so some ops are missing: raise the recorder's capacity, call "
        "begin_run() before each run, end every event, and make a stage of what a run repeats");
  }
  if (*facts.has_mixed_rates) {
    doubts.emplace_back(
        "the tick rate was changed after some of the runs, so their ticks give no time; call "
        "reset() after set_tick_hz()");
  }
  if (*facts.lacks_initialization) {
    profile.warnings.emplace_back(
        "events before the first begin_run() are left out, as they found no room, never ended or "
        "had another tick rate; the runs are not affected");
  }
  if (!profile.whole_run) return;
  WholeRun& whole = *profile.whole_run;
  if (whole.runs != profile.runs) {
    doubts.push_back("end_run() ended " + std::to_string(whole.runs) + " of " +
                     detail::counted(profile.runs, "run") +
                     ", so the whole run's time leaves some out; put every run between "
                     "begin_run() and end_run()");
  } else if (*facts.has_late_events) {
    doubts.emplace_back(
        "events were recorded after end_run(), so the whole run's time leaves them out; call it "
        "after a run's last event");
  } else if (profile.dropped_events == 0 && profile.in_ticks) {
    // A difference this small is only the rounding error of a few operations on doubles.
    const double error = 1e-13 * whole.mean;
    const double between = whole.mean - profile.run().total(Metric::time);
    if (between >= -error) whole.between_ops = between > error ? between : 0;
  }
}

}  // namespace

std::size_t count_facts(Bytes fields) {
  std::size_t count = 0;
  for (Reader reader(fields); reader.next();) {
    if (reader.number() == detail::dump::facts_number) ++count;
  }
  return count;
}

bool is_dump(const TfliteMessage& message) {
  return count_facts(message.unknown_fields.bytes()) != 0 ||
         count_facts(message.runtime_profile->unknown_fields.bytes()) != 0;
}

std::string read_dump(const TfliteMessage& message, const Models& models, Profile& profile) {
  const Bytes fields = message.unknown_fields.bytes();
  if (count_facts(fields) > 1)
    return "it is several dumps that were joined; give each a file of its own";
  GrowingArena arena;
  detail::dump::Payload added;
  if (!decode(fields, added, arena).ok() || !added.facts->runs) {
    return "the dump's last field, which has its runs and dropped events, is cut off or damaged";
  }
  return read_dump(message, *added.facts, models, profile);
}

std::string read_dump(const TfliteMessage& message, const Facts& facts, const Models& models,
                      Profile& profile) {
  profile.runs = *facts.runs;
  profile.tick_hz = *facts.tick_hz;
  profile.in_ticks = *facts.in_ticks || profile.tick_hz == 1'000'000;
  const TfliteMessage* exact = nullptr;
  if (!profile.in_ticks && profile.tick_hz != 0) {
    exact = with_exact_ticks(message, facts, profile.arena);
    profile.in_ticks = exact != nullptr;
    if (exact == nullptr && !facts.low_ticks.empty()) {
      profile.doubts.emplace_back("its ops are not those that its facts were written for");
    }
  }
  read_message(exact != nullptr ? *exact : message, {}, profile);
  profile.has_whole_microseconds = !profile.in_ticks;
  profile.source = *facts.is_from_benchmark_model ? "benchmark_model's console" : "device log";
  profile.timed_by = *facts.is_from_benchmark_model ? TimedBy::benchmark_model : TimedBy::device;
  profile.dropped_events = *facts.dropped_events;
  profile.may_lack_its_start = *facts.may_lack_its_start;
  profile.may_lack_its_end = *facts.may_lack_its_end;
  if (facts.arena_bytes) profile.arena_bytes = *facts.arena_bytes;
  profile.has_several_arenas = *facts.has_several_arenas;
  if (facts.whole_runs) read_whole_runs(facts, profile);
  if (facts.slowest_ops) {
    profile.run().slowest_run = SlowestRun{in_unit_of_ops(*facts.slowest_ops, profile)};
  }

  std::string misfit;
  if (*facts.is_from_benchmark_model || *facts.is_from_micro_profiler) {
    misfit = settle_subgraphs(models, profile);
  } else {
    read_recorder_state(facts, profile);
    if (!facts.stages.empty()) misfit = mark_rows_of_stages(profile);
    if (!profile.run().rows.empty()) {
      if (misfit.empty()) misfit = fit_events(models, profile);
    } else if (profile.whole_run) {
      keep_only_whole_runs(profile);
    }
    check_counter(profile);
  }
  // `convert` writes all of a log's doubts, also those that follow from the other facts.
  Doubts written(facts.doubts.begin(), facts.doubts.end());
  const Doubts& known = profile.doubts;
  erase_where(written, [&](auto& text) { return std::count(known.begin(), known.end(), text); });
  add_last_few(profile.doubts, std::move(written), "doubts were raised");
  return misfit;
}

}  // namespace profwire::tool
