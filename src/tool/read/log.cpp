#include "tool/read/log.hpp"

#include <algorithm>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/benchmark/benchmark.hpp"
#include "tool/read/console/arena_size.hpp"
#include "tool/read/frames/frame_dumps.hpp"
#include "tool/read/messages/textual.hpp"
#include "tool/read/micro/micro.hpp"
#include "tool/read/profiles.hpp"

namespace profwire::tool {
namespace {

using LoggedMessage = tflite_profiling::BenchmarkProfilingData;

// The first form that a log holds is the one that is read.
constexpr LogReader log_readers[] = {
    read_console_frames,
    read_benchmark_model,
    read_micro_profiler,
    read_damaged_frames,
    read_benchmark_runs,
};

// At the wrong rate, a UART turns text into bytes of every value.
bool is_mostly_noise(std::string_view text) {
  const auto noise = std::count_if(text.begin(), text.end(), [](char c) {
    return !detail::is_printable(c) && c != '\r' && c != '\n';
  });
  return static_cast<std::size_t>(noise) > text.size() / 2;
}

std::string why_there_is_no_profile(std::string_view text) {
  if (is_mostly_noise(text)) {
    return "the log holds no profile, and is mostly not ASCII: is the baud rate right?";
  }
  return "the log holds no profile: no console frames, no table of benchmark_model, and none of "
         "TFLite Micro's profiler, which prints nothing if it is not passed to the interpreter or "
         "if TF_LITE_STRIP_ERROR_STRINGS is defined";
}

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
           "pass the profiler to the interpreter, and build without TF_LITE_STRIP_ERROR_STRINGS";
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
  if (!whole || whole->rows_include_warmup) return;
  const double between = whole->mean - profile.run().total(Metric::time);
  const auto is_signature = [](const Section& section) { return section.role == Role::signature; };
  if (whole->runs != profile.runs) {
    whole.reset();  // they are those of the warm-up, or of another signature
  } else if (between >= 0 && profile.doubts.empty() &&
             std::none_of(profile.sections.begin(), profile.sections.end(), is_signature)) {
    whole->between_ops = between;
  }
}

void apply_tick_rate(std::uint32_t tick_hz, Reading& reading) {
  Profile& profile = reading.profile;
  if (profile.lacks_tick_rate()) {
    profile.tick_hz = tick_hz;
  } else if (profile.tick_hz == 0) {
    reading.warnings.emplace_back("--tick-hz does not apply: the log gives times, not ticks");
  } else if (profile.tick_hz != tick_hz) {
    reading.warnings.push_back("--tick-hz does not apply: the device gave its rate, " +
                               std::to_string(profile.tick_hz) + " Hz");
  }
}

// Reads the rows from a message in the text format. `convert` finds the message in the Input.
void read_logged_text(LoadContext& log, Reading& reading) {
  InputOptions options = log.options;
  options.type = &known_type<LoggedMessage>();
  options.delimited = false;
  LoadContext context{options, log.input, reading.message_text, {}, reading.message_line};
  LoadResult result = load_text(context);
  reading.warnings.insert(reading.warnings.end(), result.warnings.begin(), result.warnings.end());
  reading.error = result.ok() ? read_message_at(log.input, 0, {}, log.input.models, reading.profile)
                              : result.error;
  reading.profile.arena = std::exchange(log.input.arena, {});
}

// `convert` writes a dump's own message, so that nothing in it is rounded a second time.
std::string load_message_bytes(const Reading& reading, Input& input) {
  void* const message = input.type->descriptor().create(input.arena);
  DecodeOptions options;
  options.copy_strings = true;
  if (message == nullptr) return "out of memory";
  input.messages = {message};
  const Status status =
      input.type->decode(Bytes(reading.message_bytes), message, input.arena, options);
  return status.ok() ? "" : detail::diagnose::cause_of_status(status);
}

std::size_t memory_of(const Profile& profile) {
  std::size_t bytes = 0;
  for (const Section& section : profile.sections) bytes += section.rows.size() * sizeof(Row);
  return bytes;
}

// Moves the profiles into the input, and what was said about them into the result. With --dump all,
// a dump that has an error is left out.
LoadResult keep_readings(Readings readings, bool names_dumps, Input& input) {
  LoadResult result{{}, true};
  Doubts doubts;
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
  for (Reading& reading : readings) {
    const std::string dump = "dump " + std::to_string(reading.number);
    const std::string prefix = names_dumps ? dump + ": " : "";
    for (const std::string& doubt : std::exchange(reading.profile.doubts, {})) {
      doubts.push_back(prefix + doubt);
    }
    // A warning about a flag is the same for every dump.
    for (const std::string& warning : reading.warnings) {
      if (warnings.empty() || warnings.back() != warning) warnings.push_back(warning);
    }
    result.notes.insert(result.notes.end(), reading.notes.begin(), reading.notes.end());
    if (reading.ok()) {
      input.logged.push_back(
          {input.name + (names_dumps ? ", " + dump : ""), std::move(reading.profile)});
    } else {
      errors.push_back(names_dumps ? error_of_dump(reading) : reading.error);
    }
  }
  if (!names_dumps) {
    result.doubts = std::move(doubts);
    result.warnings = std::move(warnings);
  } else {
    add_last_few(result.doubts, std::move(doubts), "doubts were raised");
    add_last_few(result.warnings, std::move(warnings), "warnings were raised");
  }
  if (input.logged.empty()) {
    result.error = (errors.size() > 1 ? "no dump can be used: " : "") + errors.back();
    return result;
  }
  for (std::string& error : errors) error += ", so it is left out";
  add_last_few(result.doubts, std::move(errors), "dumps cannot be used");
  return result;
}

}  // namespace

void finish_reading(const InputOptions& options, Reading& reading) {
  if (!reading.ok()) return;
  Profile& profile = reading.profile;
  profile.producer = "TFLite";
  if (profile.message_type.empty()) profile.message_type = known_type<LoggedMessage>().name();
  finish_profile(profile);
  if (profile.timed_by == TimedBy::device) {
    reading.error = device_profile_error(profile);
  } else {
    relate_whole_runs_to_ops(profile);
  }
  if (options.tick_hz) apply_tick_rate(*options.tick_hz, reading);
  if (!options.around.empty() && reading.number != 0) {
    reading.warnings.emplace_back("--around does not apply: it is only for TFLite Micro's tables");
  }
  if (options.runs && reading.number != 0 && *options.runs != profile.runs) {
    reading.warnings.emplace_back(
        "--runs does not apply: it is for TFLite Micro's tables, and LiteRT 2's with no console");
  }
}

std::string error_of_dump(const Reading& reading) {
  const std::string name = "dump " + std::to_string(reading.number);
  return starts_with(reading.error, name + ' ') ? reading.error : name + ": " + reading.error;
}

LoadResult load_log(LoadContext& context) {
  const InputOptions& options = context.options;
  Input& input = context.input;
  Readings readings;
  for (const LogReader read : log_readers) {
    if (readings.empty()) {
      readings = read(context.text, {input.models, options.dump, options.runs, options.around});
    }
  }
  const KnownType& type = known_type<LoggedMessage>();
  if (options.type != nullptr && options.type != &type) {
    return {"a console log holds a " + std::string(type.name()) + ", so leave out --type",
            !readings.empty()};
  }
  if (readings.empty()) return {why_there_is_no_profile(context.text)};

  input.type = &type;
  input.messages.clear();
  const auto printed_arena = find_arena_size(context.text);
  const bool is_arena_cut = !printed_arena && ends_in_arena_size(context.text);
  const std::size_t budget = memory_budget_of(options, input);
  for (Reading& reading : readings) {
    if (reading.ok() && !reading.message_text.empty()) read_logged_text(context, reading);
    if (reading.profile.timed_by == TimedBy::device && !reading.profile.arena_bytes) {
      reading.profile.arena_bytes = printed_arena;
      if (is_arena_cut) {
        reading.warnings.emplace_back(
            "the last line has no line end, so the arena's size may be cut off, and is not read");
      }
    }
    finish_reading(options, reading);
    if (memory_of(reading.profile) > budget) {
      reading.error = detail::diagnose::memory_limit_cause(budget, tool_option_names);
    }
    if (reading.ok() && options.purpose == Purpose::rewrite && !reading.message_bytes.empty()) {
      reading.error = load_message_bytes(reading, input);
    }
  }
  input.form = Form::log;
  const bool names_dumps = options.dump == every_dump && readings.front().number != 0;
  return keep_readings(std::move(readings), names_dumps, input);
}

}  // namespace profwire::tool
