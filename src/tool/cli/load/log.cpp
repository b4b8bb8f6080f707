#include "tool/cli/load/log.hpp"

#include <new>
#include <utility>

#include "tool/cli/load/textual.hpp"
#include "tool/logs/console_log.hpp"

namespace profwire::tool {
namespace {

using LoggedProfile = tflite_profiling::BenchmarkProfilingData;

Attempt load_logged_text(const logs::ConsoleLog& log, const Source& source) {
  Options options = source.options;
  options.input.type = &known_type<LoggedProfile>();
  options.input.delimited = false;
  Source logged{options, source.input, log.message_text, {}};
  return load_text(logged);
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

Attempt load_log(Source& source) {
  const InputOptions& options = source.options.input;
  logs::ConsoleLog log = logs::read_console_log(source.text, {options.tick_hz, options.dump});
  const KnownType& type = known_type<LoggedProfile>();
  if (options.type != nullptr && options.type != &type) {
    return {"a console log holds a " + std::string(type.name()) + ", so leave out --type",
            log.is_recognised};
  }
  Attempt attempt{log.error};
  if (log.ok()) {
    attempt = log.message_text.empty() ? keep_profile(log, source) : load_logged_text(log, source);
    source.input.form = Form::log;
  }
  attempt.recognised = log.is_recognised;
  attempt.doubts.add(log.doubts);
  attempt.warnings.insert(attempt.warnings.end(), log.warnings.begin(), log.warnings.end());
  attempt.notes = std::move(log.notes);
  return attempt;
}

}  // namespace profwire::tool
