// Finding a profile in a captured console log: profwire's console frames, or what TFLite Micro's
// own profiler prints. The text is UTF-8 or ASCII, and may hold NULs and line noise.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/hosted/growing_arena.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

namespace profwire::tool {

struct DeviceLogOptions {
  std::optional<std::uint32_t> tick_hz;  // --tick-hz; not 0
  std::optional<std::uint64_t> dump;     // --dump; the first is 1
};

struct DeviceLog {
  // Why there is no profile, in lower case and with no file name; empty when there is one.
  std::string error;
  // For standard error, one line each, worded like `error`: what is missing, and what was chosen.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;

  // Its strings and lists are in the arena: nothing points into the text.
  tflite_profiling::BenchmarkProfilingData profile;

  // What the schema has no field for. An op's time per run is its sum divided by `runs`.
  std::uint64_t runs = 0;
  std::uint64_t dropped_events = 0;
  // The device's or the option's. 0 when neither gives one: inference_microseconds then holds
  // ticks.
  std::uint64_t tick_hz = 0;

  // No dump was asked for, and one after the last whole one came broken.
  bool lost_later_dump = false;

  bool ok() const { return error.empty(); }
};

// Whether some line is part of a console frame or of one of TFLite Micro's tables. A binary, text
// or JSON message can hold such a line in a string, so try those first when they parse.
bool looks_like_device_log(std::string_view text);

DeviceLog read_device_log(std::string_view text, GrowingArena& arena,
                          const DeviceLogOptions& options = {});

}  // namespace profwire::tool
