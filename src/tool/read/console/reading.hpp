// What the readers of a console log are given, and what they return. The text is UTF-8, and may
// hold other output, NULs and line noise. The readers are in frames/, benchmark/ and micro/.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

struct LogRequest {
  const Models& models;
  std::optional<std::size_t> dump = {};  // --dump: a number from 1, or every_dump
  std::optional<std::size_t> runs = {};  // --runs
  std::vector<std::string> around = {};  // --around
};

// A sign that a dump is lost, or that a run failed and is in none.
struct Loss {
  std::string text;
  std::string model = {};  // the name of the model, if that is known
};

// One dump or report, or all of TFLite Micro's tables. Its texts start in lower case, and have no
// file name.
struct Reading {
  std::size_t number = 0;  // from 1, in its log; 0 if it is the only one, and the mean of all runs
  std::string error;       // why there is no profile; empty if there is one
  // The reader fills in `source`, `runs`, the doubts and the rows, and finish_reading() the rest. A
  // row needs `name` ("TYPE:position"), `stem`, `type`, `calls`, `run_order` and its time, and for
  // --deadline `max_per_run`. Strings go through `texts`, as they must not point into the log.
  Profile profile;
  std::vector<Loss> losses_before;
  std::vector<Loss> losses;  // after it
  std::vector<std::string> notes;

  // TFLite's message in microseconds, if the log holds it. `convert` writes that one, so that
  // nothing in it is rounded a second time.
  std::string message_bytes;
  // The same in the text format, from line `message_line` of the log on. load_log() reads the
  // rows from it.
  std::string message_text;
  std::size_t message_line = 1;

  bool ok() const { return error.empty(); }
};

// A reader returns none if the text holds nothing of its form. Otherwise it returns one for each
// dump or report, including those with an error, or with --dump N only that one. It also holds each
// profile against the request's models, as fit_events() does for rows that are named by position.
using Readings = std::vector<Reading>;
using LogReader = Readings (*)(std::string_view text, const LogRequest& request);

// The first returns nothing if no frame is intact, and the second the error for such a log.
Readings read_console_frames(std::string_view text, const LogRequest& request);
Readings read_damaged_frames(std::string_view text, const LogRequest& request);
// benchmark_model's reports, each of which is a set of tables or a message in the text format.
Readings read_benchmark_model(std::string_view text, const LogRequest& request);
// The whole runs of its console, if that has no report.
Readings read_benchmark_runs(std::string_view text, const LogRequest& request);
namespace micro {
Readings read_profiler(std::string_view text, const LogRequest& request);
}

// The last step in reading any form: it calls finish_profile(), refuses a device's profile that is
// empty or all zeros, and applies --tick-hz.
void finish_reading(const InputOptions& options, Reading& reading);

// The error for a --dump beyond the `count` that the log holds.
inline std::string no_such_dump(std::size_t number, std::size_t count, const char* noun) {
  return "there is no dump " + std::to_string(number) + ": the log holds " +
         detail::counted(count, noun);
}

}  // namespace profwire::tool
