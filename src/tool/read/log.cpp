#include "tool/read/load.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include <profwire/firmware/detail/frame_format.hpp>

#include "formats/common/lines.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/arena_size.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/messages/messages.hpp"

namespace profwire::tool {
namespace {

struct LogForm {
  LogReader read;
  std::string_view name;
};

constexpr std::string_view benchmark_output = "output of benchmark_model";

// The first form that a log holds is the one that is read.
constexpr LogForm log_forms[] = {
    {read_console_frames, "output in console frames"},
    {read_benchmark_model, benchmark_output},
    {micro::read_profiler, "output of TFLite Micro's profiler"},
    {read_damaged_frames, "output in console frames"},
    {read_benchmark_runs, benchmark_output},
};

std::set<std::string_view> builtin_ops_of(const Readings& readings) {
  std::set<std::string_view> types;
  for (const Reading& reading : readings) {
    for (const Section& section : reading.profile.sections) {
      for (const Row& row : section.rows) {
        if (is_builtin_op(row.type)) types.insert(row.type);
      }
    }
  }
  return types;
}

// Returns the lines that have no frame, so that the other readers need not go through a long log.
std::string without_frames(std::string_view text) {
  std::string others;
  for (const char line_end = detail::line_end_of(text); !text.empty();) {
    const std::string_view line = take_until(text, line_end);
    if (!contains(line, detail::frame_marker)) others.append(line) += line_end;
  }
  return others;
}

// Names the other forms in a log. A device may print the same runs in two forms, so that draws only
// a warning. But benchmark_model's output, or a builtin op that was not read, is of other runs.
// Those count as lost, and so stop a gate, unless --dump N has narrowed it.
std::vector<std::string> note_other_forms(const LogForm* taken, const LoadContext& context,
                                          Readings& readings) {
  const Models no_models;
  const std::string rest = taken == log_forms ? without_frames(context.text) : "";
  const bool judges_all = context.options.purpose == Purpose::report &&
                          context.options.dump.value_or(every_dump) == every_dump;
  std::vector<std::string> warnings;
  std::set<std::string_view> named = {taken->name};
  for (const LogForm* form = taken + 1; form != std::end(log_forms); ++form) {
    if (named.count(form->name) != 0) continue;
    const Readings others = form->read(taken == log_forms ? rest : context.text, {no_models});
    if (others.empty()) continue;
    named.insert(form->name);
    const std::string text = "the log also holds " + std::string(form->name) +
                             ", which is passed over; to read that, give it a file of its own";
    const auto ops = builtin_ops_of(readings);
    const auto other_ops = builtin_ops_of(others);
    const bool is_of_other_runs =
        form->name == benchmark_output ||
        !std::includes(ops.begin(), ops.end(), other_ops.begin(), other_ops.end());
    if (judges_all && is_of_other_runs) {
      readings.back().losses.push_back({text});
    } else {
      warnings.push_back(text);
    }
  }
  return warnings;
}

// Reads the rows from a message in the text format.
void read_logged_text(LoadContext& log, Reading& reading) {
  InputOptions options = log.options;
  options.type = &known_type<TfliteMessage>();
  options.delimited = false;
  LoadContext context{options, log.input, reading.message_text, {}, reading.message_line};
  LoadResult result = load_textual(context, Form::text);
  for (const std::string& warning : result.warnings) reading.profile.warnings.push_back(warning);
  reading.error = result.ok() ? read_message_at(log.input, 0, {}, reading.profile) : result.error;
  if (reading.ok() && options.purpose == Purpose::rewrite &&
      !options.type->encode(log.input.messages[0], reading.message_bytes, unchecked_encoding())
           .ok()) {
    reading.error = "the message is too large to be written";
  }
  reading.profile.arena = std::exchange(log.input.arena, {});
}

// Finishes a reading, and adds its memory to `used`. Returns an error if that is over the budget.
std::string finish_within(std::size_t budget, std::size_t& used, const InputOptions& options,
                          Reading& reading) {
  finish_reading(options, reading);
  used += sizeof reading;
  for (const Section& section : reading.profile.sections) used += section.rows.size() * sizeof(Row);
  return used > budget ? detail::diagnose::memory_limit_cause(budget, tool_option_names) : "";
}

}  // namespace

LoadResult load_log(LoadContext& context) {
  const InputOptions& options = context.options;
  Input& input = context.input;
  Readings readings;
  const LogRequest request{*input.models, options.dump, options.runs, options.around};
  const LogForm* form = log_forms;
  for (; form != std::end(log_forms); ++form) {
    readings = form->read(context.text, request);
    if (!readings.empty()) break;
  }
  const KnownType& type = known_type<TfliteMessage>();
  if (options.type != nullptr && options.type != &type) {
    return {"a console log holds a " + std::string(type.name()) + ", so " + leave_out_type(options),
            !readings.empty()};
  }
  if (readings.empty()) {
    return {
        "the log holds no profile: no console frames, no table of benchmark_model, and none of "
        "TFLite Micro's profiler; check the baud rate, that the profiler is passed to the "
        "interpreter, and that TF_LITE_STRIP_ERROR_STRINGS is not defined"};
  }

  input.type = &type;
  const ArenaSizes arena =
      form->name == benchmark_output ? ArenaSizes() : find_arena_sizes(context.text);
  std::size_t used = 0;
  for (Reading& reading : readings) {
    if (reading.ok() && !reading.message_text.empty()) read_logged_text(context, reading);
    arena.apply_to(reading.profile);
    const std::string error =
        finish_within(memory_budget_of(options, input), used, options, reading);
    if (!error.empty()) return {error, true};
  }
  input.messages.clear();
  input.form = Form::log;
  LoadResult result{"", true, {}, note_other_forms(form, context, readings)};
  choose_dumps(std::move(readings), options, input, result);
  return result;
}

void load_binary_dumps(InputOptions options, Input& input, LoadResult& result) {
  const std::size_t count = input.messages.size();
  std::size_t plain = 0;
  while (plain != count && !holds_a_dump(input, plain)) ++plain;
  if (plain == count) return;
  const bool takes_all = options.purpose == Purpose::report || input.envelope.type != nullptr;
  if (!options.dump && takes_all) options.dump = every_dump;
  const std::size_t wanted = options.dump.value_or(every_dump);
  if (wanted > count) {
    result.error = no_such_dump(wanted, count, "dump");
    return;
  }
  if (options.purpose == Purpose::rewrite) {
    if (wanted != every_dump) input.messages = {input.messages[wanted - 1]};
    return;
  }
  const Doubts of_the_file = std::exchange(result.doubts, {});
  std::size_t used = 0;
  Readings readings;
  for (std::size_t i = 0; i != count && result.ok(); ++i) {
    if (wanted != every_dump && wanted != i + 1) continue;
    Reading& reading = readings.emplace_back();
    reading.number = i + 1;
    reading.error = read_message_at(input, i, {}, reading.profile);
    result.error = finish_within(memory_budget_of(options, input), used, options, reading);
    Doubts& doubts = reading.profile.doubts;
    doubts.insert(doubts.end(), of_the_file.begin(), of_the_file.end());
  }
  if (result.ok()) choose_dumps(std::move(readings), options, input, result);
  if (options.purpose == Purpose::inspect && !input.losses.empty())
    result.error = input.losses.back();
}

}  // namespace profwire::tool
