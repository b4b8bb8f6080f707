#include "tool/logs/console_log.hpp"

#include <algorithm>

#include "formats/common/characters.hpp"
#include "formats/common/phrases.hpp"
#include "tool/logs/benchmark/logged_message.hpp"
#include "tool/logs/benchmark/table_profile.hpp"
#include "tool/logs/frames/frame_dumps.hpp"
#include "tool/logs/micro/arena_size.hpp"
#include "tool/logs/micro/micro_profile.hpp"

namespace profwire::tool::logs {
namespace {

// Returns false, and leaves `log` unchanged, if the text holds nothing of the reader's form.
using FormReader = bool (*)(std::string_view text, DumpNumber dump, ConsoleLog& log);

// The first form that a log holds is the one that is read.
constexpr FormReader printed_forms[] = {
    read_console_frames,
    read_benchmark_tables,
    read_logged_message,
    read_micro_profiler,
    read_damaged_frames,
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
std::string device_profile_error(const ConsoleLog& log) {
  bool has_rows = false;
  bool took_time = false;
  for (const auto& graph : log.profile.runtime_profile->subgraph_profiles) {
    for (const auto& row : graph.per_op_profiles) {
      has_rows = true;
      took_time = took_time || *row.inference_microseconds->sum != 0 ||
                  *row.inference_microseconds->avg != 0;
    }
  }
  if (!has_rows || log.facts.run_count == 0) {
    if (log.facts.dropped_events != 0) return "the profile has no events that ended";
    return "the profile has no events: were any recorded before it was printed? With TFLite Micro, "
           "pass the profiler to the interpreter, and build without TF_LITE_STRIP_ERROR_STRINGS";
  }
  if (took_time) return "";
  return std::string("all ticks are zero: the counter is not running") +
         (log.facts.tick_hz != 0
              ? " (a DWT must be enabled, and an emulator may have none), or the rate is too high"
              : ", or this port of TFLite Micro has no timer (see GetCurrentTimeTicks)");
}

void apply_tick_rate(std::uint32_t tick_hz, ConsoleLog& log) {
  LogFacts& facts = log.facts;
  if (facts.units_per_second == 0) {
    facts.units_per_second = facts.tick_hz = tick_hz;
  } else if (facts.tick_hz == 0) {
    log.warnings.emplace_back("--tick-hz does not apply: the log gives times, not ticks");
  } else if (facts.tick_hz != tick_hz) {
    log.warnings.push_back("--tick-hz does not apply: the device gave its rate, " +
                           std::to_string(facts.tick_hz) + " Hz");
  }
}

}  // namespace

ConsoleLog read_console_log(std::string_view text, const LogRequest& request) {
  ConsoleLog log;
  log.is_recognised = std::any_of(std::begin(printed_forms),
                                  std::end(printed_forms),
                                  [&](FormReader read) { return read(text, request.dump, log); });
  if (!log.is_recognised) log.error = why_there_is_no_profile(text);
  const bool needs_arena = log.ok() && log.facts.is_from_device && !log.facts.arena_bytes;
  finish_log(request.tick_hz, needs_arena ? find_arena_size(text) : std::nullopt, log);
  return log;
}

bool read_every_dump(std::string_view text, std::optional<std::uint32_t> tick_hz,
                     const TakeDump& take) {
  const std::optional<std::uint64_t> arena_bytes = find_arena_size(text);
  const TakeDump finish_and_take = [&](std::size_t number, ConsoleLog& log) {
    finish_log(tick_hz, arena_bytes, log);
    take(number, log);
  };
  return read_every_frame_dump(text, finish_and_take) ||
         read_every_benchmark_report(text, finish_and_take) ||
         read_every_logged_message(text, finish_and_take);
}

void finish_log(std::optional<std::uint32_t> tick_hz,
                std::optional<std::uint64_t> printed_arena_bytes, ConsoleLog& log) {
  if (log.ok() && log.facts.is_from_device) {
    log.error = device_profile_error(log);
    if (!log.facts.arena_bytes) log.facts.arena_bytes = printed_arena_bytes;
  }
  if (log.ok() && tick_hz) apply_tick_rate(*tick_hz, log);
  if (!log.ok()) log.profile = {};
}

std::string no_such_dump(std::uint64_t number, std::size_t count, const char* noun) {
  return "there is no dump " + std::to_string(number) + ": the log holds " +
         detail::counted(count, noun);
}

}  // namespace profwire::tool::logs
