// Finding a profile in what a device or a benchmark printed, among its other output. The text is
// UTF-8 or ASCII, and may hold NULs and line noise. Each form has one exact grammar:
//
//   lines, without their prefixes -> blocks -> runs -> a message, its facts and its doubts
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

// --dump; the first is 1.
using DumpNumber = std::optional<std::uint64_t>;

struct LogRequest {
  std::optional<std::uint32_t> tick_hz;  // --tick-hz; not 0
  DumpNumber dump;
};

struct ConsoleLog {
  // Whether some line is part of a form that is known, be the rest readable or not.
  bool is_recognised = false;

  // These are in lower case, with no file name.
  std::string error;  // why there is no profile; empty when there is one
  Doubts doubts;
  std::vector<std::string> warnings;  // of what does not bear on the figures
  std::vector<std::string> notes;

  // Its strings and lists are in the arena, and its times in the unit that the facts give.
  tflite_profiling::BenchmarkProfilingData profile;
  // Where a dump has both ticks and microseconds, the profile in the latter.
  Box<tflite_profiling::BenchmarkProfilingData> rounded_by_device;
  LogFacts facts;
  GrowingArena arena;

  // In place of those, where the log holds the message in text format: that text, with its lines
  // as far apart as in the log, and the number of the first.
  std::string message_text;
  std::size_t message_line = 1;

  bool ok() const { return error.empty(); }
};

ConsoleLog read_console_log(std::string_view text, const LogRequest& request = {});

// Takes a dump or a report with its number. It may move from the log.
using TakeDump = std::function<void(std::size_t number, ConsoleLog& log)>;

// Gives each of the log's dumps or reports to `take`, those with an error too. False for a log that
// has none: TFLite Micro's tables are runs of one profile.
bool read_every_dump(std::string_view text, std::optional<std::uint32_t> tick_hz,
                     const TakeDump& take);

// The last step in reading any form. `printed_arena_bytes` is what the console says of the arena.
void finish_log(std::optional<std::uint32_t> tick_hz,
                std::optional<std::uint64_t> printed_arena_bytes, ConsoleLog& log);

// The error for a --dump beyond the `count` that the log holds.
std::string no_such_dump(std::uint64_t number, std::size_t count, const char* noun);

}  // namespace profwire::tool::logs
