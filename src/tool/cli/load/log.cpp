#include "tool/cli/load/log.hpp"

#include <new>
#include <utility>

#include "tool/cli/load/every_dump.hpp"
#include "tool/cli/load/textual.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

using LoggedProfile = tflite_profiling::BenchmarkProfilingData;

// Below the root are a model's profile, a subgraph, an op and that op's statistics.
constexpr std::uint32_t logged_profile_depth = 4;

// Parses a message that the log holds in the text format. Errors and doubts should give the log's
// line numbers, so if there are any, the text is parsed again behind enough blank lines. Doing that
// always would take quadratic time for a log of many messages.
LoadResult load_logged_text(const logs::ConsoleLog& log, const LoadContext& context) {
  Options options = context.options;
  options.input.type = &known_type<LoggedProfile>();
  options.input.delimited = false;
  LoadContext alone{options, context.input, log.message_text, {}};
  LoadResult result = load_text(alone);
  if (result.ok() && result.doubts.begin() == result.doubts.end()) return result;
  const std::string text = std::string(log.message_line - 1, '\n') + log.message_text;
  context.input.messages.clear();
  LoadContext in_place{options, context.input, text, {}};
  return load_text(in_place);
}

LoadResult take_profile(logs::ConsoleLog& log, LoadContext& context) {
  Input& input = context.input;
  if (const std::size_t budget = memory_budget_of(context.options.input, input);
      log.arena.used() > budget) {
    return {detail::diagnose::memory_limit_cause(budget, tool_option_names)};
  }
  void* const room = log.arena.allocate(sizeof(LoggedProfile));
  if (room == nullptr) return {"out of memory"};
  input.type = &known_type<LoggedProfile>();
  input.messages = {new (room) LoggedProfile(std::move(log.profile))};
  input.rounded_by_device = log.rounded_by_device.get();
  input.arena = std::move(log.arena);
  input.depth_bound = logged_profile_depth;
  input.log = log.facts;
  return {};
}

}  // namespace

LoadResult load_parsed_log(logs::ConsoleLog& log, LoadContext& context) {
  LoadResult result{log.error};
  if (log.ok()) {
    result = log.message_text.empty() ? take_profile(log, context) : load_logged_text(log, context);
    context.input.form = Form::log;
    context.input.benchmark_runs = log.benchmark_runs;
  }
  result.recognised = log.is_recognised;
  result.doubts.add(log.doubts);
  result.warnings.insert(result.warnings.end(), log.warnings.begin(), log.warnings.end());
  result.notes = std::move(log.notes);
  return result;
}

std::string error_of_dump(std::size_t number, const std::string& error) {
  const std::string name = "dump " + std::to_string(number);
  return starts_with(error, name + ' ') ? error : name + ": " + error;
}

LoadResult load_log(LoadContext& context) {
  const InputOptions& options = context.options.input;
  const KnownType& type = known_type<LoggedProfile>();
  const bool has_other_type = options.type != nullptr && options.type != &type;
  const bool wants_all = options.dump == every_dump;
  if (wants_all && !has_other_type) {
    if (std::optional<LoadResult> result = load_every_dump(context)) return std::move(*result);
  }
  const logs::DumpNumber dump = wants_all ? logs::DumpNumber() : options.dump;
  logs::ConsoleLog log = logs::read_console_log(context.text, {options.tick_hz, dump});
  if (!wants_all) log.facts.run_times.clear();
  if (!has_other_type) return load_parsed_log(log, context);
  return {"a console log holds a " + std::string(type.name()) + ", so leave out --type",
          log.is_recognised};
}

}  // namespace profwire::tool
