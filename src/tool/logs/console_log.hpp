// Finds a profile in what a device or a benchmark printed, among its other output. The text is
// UTF-8 or ASCII, and may hold NULs and line noise. Each folder reads the output of one producer:
//
//   frames/      profwire's own recorder     docs/console-frames.md
//   benchmark/   TFLite's benchmark_model    docs/printed-profiles.md
//   micro/       TFLite Micro's profiler     docs/printed-profiles.md
//
// All of them give a ConsoleLog: a message, the facts that it has no field for, and the doubts
// about its figures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/hosted/growing_arena.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "tool/common/doubts.hpp"
#include "tool/common/log_facts.hpp"

namespace profwire::tool::logs {

// The N of --dump N, counted from 1. It picks a dump of frames, a report of benchmark_model or a
// table of TFLite Micro.
using DumpNumber = std::optional<std::uint64_t>;

struct LogRequest {
  std::optional<std::uint32_t> tick_hz;  // --tick-hz; not 0
  DumpNumber dump;
};

struct ConsoleLog {
  // Whether some line belongs to a known form, even if no profile could be read.
  bool is_recognised = false;

  // The error, doubts, warnings and notes start in lower case and have no file name. The error says
  // why there is no profile, and is empty if there is one.
  std::string error;
  Doubts doubts;
  std::vector<std::string> warnings;  // about what does not affect the figures, such as a flag
  std::vector<std::string> notes;

  // Its strings and lists are in `arena`, and its times are in the unit of facts.units_per_second.
  tflite_profiling::BenchmarkProfilingData profile;
  // If a dump has both ticks and microseconds, `profile` has the ticks and this the microseconds.
  Box<tflite_profiling::BenchmarkProfilingData> rounded_by_device;
  LogFacts facts;
  std::optional<BenchmarkRuns> benchmark_runs;  // also set beside a message in text format
  GrowingArena arena;

  // If the log holds the message in text format, `profile` stays empty and the caller parses this
  // text. Its lines are as far apart as in the log, and the first is line `message_line` there.
  std::string message_text;
  std::size_t message_line = 1;

  bool ok() const { return error.empty(); }
};

ConsoleLog read_console_log(std::string_view text, const LogRequest& request = {});

// Receives one dump or report with its number. It may move from the log.
using TakeDump = std::function<void(std::size_t number, ConsoleLog& log)>;

// Calls `take` for each dump or report in the text, including those with an error. Returns false if
// there is none, as in a log of TFLite Micro, whose tables are runs of one profile.
bool read_every_dump(std::string_view text, std::optional<std::uint32_t> tick_hz,
                     const TakeDump& take);

// The last step in reading any form: refuses a device's profile that is empty or all zeros, and
// applies --tick-hz. `printed_arena_bytes` is the size in the console's other output, which is used
// if the profile gave none.
void finish_log(std::optional<std::uint32_t> tick_hz,
                std::optional<std::uint64_t> printed_arena_bytes, ConsoleLog& log);

// The error for a --dump beyond the `count` that the log holds.
std::string no_such_dump(std::uint64_t number, std::size_t count, const char* noun);

}  // namespace profwire::tool::logs
