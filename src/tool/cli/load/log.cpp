#include "tool/cli/load/log.hpp"

#include <new>
#include <utility>

#include "tool/cli/load/every_dump.hpp"
#include "tool/cli/load/textual.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

using LoggedProfile = tflite_profiling::BenchmarkProfilingData;

// Blank lines in front give an error or a doubt the log's own line numbers. They are put there only
// when needed, as they would make a log of many messages cost its length for each.
Attempt load_logged_text(const logs::ConsoleLog& log, const Source& source) {
  Options options = source.options;
  options.input.type = &known_type<LoggedProfile>();
  options.input.delimited = false;
  Source alone{options, source.input, log.message_text, {}};
  Attempt attempt = load_text(alone);
  if (attempt.ok() && attempt.doubts.begin() == attempt.doubts.end()) return attempt;
  const std::string text = std::string(log.message_line - 1, '\n') + log.message_text;
  source.input.messages.clear();
  Source in_place{options, source.input, text, {}};
  return load_text(in_place);
}

Attempt keep_profile(logs::ConsoleLog& log, Source& source) {
  Input& input = source.input;
  if (const std::size_t budget = memory_budget_of(source.options.input, input);
      log.arena.used() > budget) {
    return {detail::diagnose::memory_limit_cause(budget, tool_words)};
  }
  void* const room = log.arena.allocate(sizeof(LoggedProfile));
  if (room == nullptr) return {"out of memory"};
  input.type = &known_type<LoggedProfile>();
  input.messages = {new (room) LoggedProfile(std::move(log.profile))};
  input.rounded_by_device = log.rounded_by_device.get();
  input.arena = std::move(log.arena);
  input.depth_bound = 4;
  input.log = log.facts;
  return {};
}

}  // namespace

Attempt keep_log(logs::ConsoleLog& log, Source& source) {
  Attempt attempt{log.error};
  if (log.ok()) {
    attempt = log.message_text.empty() ? keep_profile(log, source) : load_logged_text(log, source);
    source.input.form = Form::log;
    source.input.benchmark_runs = log.facts.benchmark_runs;
  }
  attempt.recognised = log.is_recognised;
  attempt.doubts.add(log.doubts);
  attempt.warnings.insert(attempt.warnings.end(), log.warnings.begin(), log.warnings.end());
  attempt.notes = std::move(log.notes);
  return attempt;
}

std::string error_of_dump(std::size_t number, const std::string& error) {
  const std::string name = "dump " + std::to_string(number);
  return starts_with(error, name + ' ') ? error : name + ": " + error;
}

Attempt load_log(Source& source) {
  const InputOptions& options = source.options.input;
  const KnownType& type = known_type<LoggedProfile>();
  const bool has_other_type = options.type != nullptr && options.type != &type;
  const bool wants_all = options.dump == every_dump;
  if (wants_all && !has_other_type) {
    if (std::optional<Attempt> attempt = load_every_dump(source)) return std::move(*attempt);
  }
  const logs::DumpNumber dump = wants_all ? logs::DumpNumber() : options.dump;
  logs::ConsoleLog log = logs::read_console_log(source.text, {options.tick_hz, dump});
  if (!wants_all) log.facts.run_times.clear();
  if (!has_other_type) return keep_log(log, source);
  return {"a console log holds a " + std::string(type.name()) + ", so leave out --type",
          log.is_recognised};
}

}  // namespace profwire::tool
