// The types of the readers that still write a message, and their way into a Reading.
#pragma once

#include <functional>

#include <profwire/schemas/tflite_profiling.hpp>

#include "tool/read/console/reading.hpp"

namespace profwire::tool::logs {

struct Doubt {
  enum class Kind : std::uint8_t {
    guessed,        // the file leaves something open, and the text says how it was settled
    counted_twice,  // the total is too high; a gate compares it only with another such total
    broken,         // figures were lost, damaged, cut off or unusable
  };
  Kind kind;
  std::string text;  // in lower case, with no file name and no final full stop
};

class Doubts {
 public:
  void add(Doubt::Kind kind, std::string text) { list_.push_back({kind, std::move(text)}); }
  void guessed(std::string text) { add(Doubt::Kind::guessed, std::move(text)); }
  void broken(std::string text) { add(Doubt::Kind::broken, std::move(text)); }
  void add(const Doubts& others) { list_.insert(list_.end(), others.begin(), others.end()); }

  // Adds only the last few of `texts`, since a long, noisy log can have thousands of faults of one
  // kind. If any are left out, it first adds a doubt with their number and `summary`, as in "12
  // lines are damaged, such as these 5".
  void add_last_few(Doubt::Kind kind, std::vector<std::string> texts, const char* summary) {
    constexpr std::size_t most = 5;
    const std::size_t omitted = texts.size() > most ? texts.size() - most : 0;
    if (omitted != 0) {
      add(kind,
          std::to_string(texts.size()) + " " + summary + ", such as these " + std::to_string(most));
    }
    for (std::size_t i = omitted; i < texts.size(); ++i) add(kind, std::move(texts[i]));
  }

  // Returns the last doubt of this kind, or null.
  const Doubt* find(Doubt::Kind kind) const {
    for (auto doubt = list_.rbegin(); doubt != list_.rend(); ++doubt) {
      if (doubt->kind == kind) return &*doubt;
    }
    return nullptr;
  }

  std::vector<Doubt>::const_iterator begin() const { return list_.begin(); }
  std::vector<Doubt>::const_iterator end() const { return list_.end(); }

 private:
  std::vector<Doubt> list_;
};

// The value of LogFacts::units_per_second for times in microseconds.
inline constexpr std::uint64_t in_microseconds = 1'000'000;

// What a device measured from begin_run() to end_run(), in ticks.
struct RunTicks {
  std::uint64_t count = 0;
  std::uint64_t sum = 0;
  std::uint64_t shortest = 0;
  std::uint64_t longest = 0;
  bool holds_all_ops = false;  // every run was ended after its last event, and none was dropped
};

struct LogFacts {
  bool is_from_device = true;   // false if the log is benchmark_model's
  std::uint64_t run_count = 0;  // 0 when the log does not say
  std::uint64_t dropped_events = 0;
  std::uint64_t tick_hz = 0;  // the device's, or else --tick-hz; 0 when unknown or not needed

  // The unit of the message's "microseconds" fields. They hold whatever the log counts in, so that
  // nothing is rounded before it is added up. It is 0 for ticks at an unknown rate.
  std::uint64_t units_per_second = 0;

  std::optional<std::uint64_t> arena_bytes;  // how much of TFLite Micro's tensor arena is used
  std::optional<RunTicks> run_ticks;
  // The sum of the ops in the slowest run, in the log's unit.
  std::optional<double> slowest_run;
  // The same sum for each run. Only TFLite Micro's tables give these, and only --dump all uses
  // them.
  std::vector<double> run_times;

  // These are set for a log of one run with no total, where lost lines at that end would go
  // unnoticed.
  bool may_lack_its_start = false;
  bool may_lack_its_end = false;

  // Whether the message's times are a device's ticks, at a known or an unknown rate.
  bool has_ticks() const {
    return is_from_device && (units_per_second == 0 || units_per_second == tick_hz);
  }

  // Whether a device's ticks have become whole microseconds, as in a dump of release 1.0.
  bool is_rounded() const {
    return units_per_second == in_microseconds && tick_hz != 0 && tick_hz != in_microseconds;
  }
};

// The N of --dump N, counted from 1. It picks a dump of frames, a report of benchmark_model or a
// table of TFLite Micro.
using DumpNumber = std::optional<std::uint64_t>;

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

using TakeDump = std::function<void(std::size_t number, ConsoleLog& log)>;

Reading reading_of(std::size_t number, ConsoleLog& log, const LogRequest& request);

}  // namespace profwire::tool::logs
