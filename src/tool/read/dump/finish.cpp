// The last step in reading a log or a dump, whichever form it came in.
#include <string>

#include "tool/common/known_types.hpp"
#include "tool/common/lists.hpp"
#include "tool/read/console/reading.hpp"
#include "tool/read/dump/facts.hpp"

namespace profwire::tool {
namespace {

// Returns why a device's profile is useless, or an empty string if it is fine.
std::string device_profile_error(const Profile& profile) {
  bool has_rows = false;
  bool took_time = false;
  for (const Section& section : profile.sections) {
    if (section.is_initialization()) continue;
    has_rows |= !section.rows.empty();
    took_time |= section.total(Metric::time) != 0;
  }
  if (!has_rows || profile.runs == 0) {
    if (profile.dropped_events != 0) return "the profile has no events that ended";
    return "the profile has no events: were any recorded before it was printed? With TFLite Micro, "
           "pass the profiler to the interpreter, and build without TF_LITE_STRIP_ERROR_STRINGS; "
           "or time whole runs, with begin_run() and end_run()";
  }
  if (took_time) return "";
  return std::string("all ticks are zero: the counter is not running") +
         (profile.tick_hz != 0
              ? " (a DWT must be enabled, and an emulator may have none), or the rate is too high"
              : ", or this port of TFLite Micro has no timer (see GetCurrentTimeTicks)");
}

// benchmark_model's console times its runs apart from its ops.
void relate_whole_runs_to_ops(Profile& profile) {
  std::optional<WholeRun>& whole = profile.whole_run;
  if (!whole || whole->rows_include_warmup || whole->runs != profile.runs) return;
  const double between = whole->mean - profile.run().total(Metric::time);
  const auto is_signature = [](const Section& section) { return section.role == Role::signature; };
  if (between < 0 || !profile.doubts.empty() || has_any(profile.sections, is_signature)) return;
  whole->between_ops = between;
}

void apply_tick_rate(std::uint32_t tick_hz, Profile& profile) {
  if (profile.has_mixed_rates()) {
    profile.warnings.emplace_back("--tick-hz does not apply: the ticks are of several rates");
  } else if (profile.lacks_tick_rate()) {
    profile.tick_hz = tick_hz;
  } else if (profile.tick_hz == 0) {
    profile.warnings.emplace_back("--tick-hz does not apply: the log gives times, not ticks");
  } else if (profile.tick_hz != tick_hz) {
    profile.warnings.push_back("--tick-hz does not apply: the device gave its rate, " +
                               std::to_string(profile.tick_hz) + " Hz");
  }
}

}  // namespace

void finish_reading(const InputOptions& options, Reading& reading) {
  if (!reading.ok()) return;
  Profile& profile = reading.profile;
  profile.producer = "TFLite";
  if (profile.message_type.empty()) profile.message_type = known_type<TfliteMessage>().name();
  finish_profile(profile);
  if (profile.timed_by == TimedBy::device) {
    reading.error = device_profile_error(profile);
  } else {
    relate_whole_runs_to_ops(profile);
  }
  if (options.tick_hz) apply_tick_rate(*options.tick_hz, profile);
  const bool has_other_runs = options.runs && *options.runs != profile.runs;
  if (reading.number != 0 && (has_other_runs || !options.around.empty())) {
    profile.warnings.push_back(std::string(has_other_runs ? "--runs" : "--around") +
                               " does not apply: the log says what its runs are");
  }
}

}  // namespace profwire::tool
