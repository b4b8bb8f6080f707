#include "tool/read/log.hpp"

#include <algorithm>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/read/benchmark/benchmark.hpp"
#include "tool/read/choose_dumps.hpp"
#include "tool/read/console/arena_size.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/frames/frame_dumps.hpp"
#include "tool/read/messages/messages.hpp"
#include "tool/read/micro/micro.hpp"
#include "tool/read/profiles.hpp"

namespace profwire::tool {
namespace {

// The first form that a log holds is the one that is read.
constexpr LogReader log_readers[] = {
    read_console_frames,
    read_benchmark_model,
    read_micro_profiler,
    read_damaged_frames,
    read_benchmark_runs,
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

// Reads the rows from a message in the text format.
void read_logged_text(LoadContext& log, Reading& reading) {
  InputOptions options = log.options;
  options.type = &known_type<TfliteMessage>();
  options.delimited = false;
  LoadContext context{options, log.input, reading.message_text, {}, reading.message_line};
  LoadResult result = load_text(context);
  reading.profile.warnings.insert(reading.profile.warnings.end(),
                                  result.warnings.begin(),
                                  result.warnings.end());
  reading.error = result.ok()
                      ? read_message_at(log.input, 0, {}, *log.input.models, reading.profile)
                      : result.error;
  if (reading.ok() && options.purpose == Purpose::rewrite &&
      !options.type->encode(log.input.messages[0], reading.message_bytes, unchecked_encoding())
           .ok()) {
    reading.error = "the message is too large to be written";
  }
  reading.profile.arena = std::exchange(log.input.arena, {});
}

std::size_t memory_of(const Profile& profile) {
  std::size_t bytes = 0;
  for (const Section& section : profile.sections) bytes += section.rows.size() * sizeof(Row);
  return bytes;
}

}  // namespace

void finish_reading(const InputOptions& options, Reading& reading) {
  if (!reading.ok()) return;
  Profile& profile = reading.profile;
  profile.producer = "TFLite";
  if (profile.message_type.empty()) profile.message_type = known_type<TfliteMessage>().name();
  reading.error = finish_logged_profile(options.tick_hz, profile);
  if (!options.around.empty() && reading.number != 0) {
    reading.profile.warnings.emplace_back(
        "--around does not apply: it is only for TFLite Micro's tables");
  }
  if (options.runs && reading.number != 0 && *options.runs != profile.runs) {
    reading.profile.warnings.emplace_back(
        "--runs does not apply: it is for TFLite Micro's tables, and LiteRT 2's with no console");
  }
}

LoadResult load_log(LoadContext& context) {
  const InputOptions& options = context.options;
  Input& input = context.input;
  Readings readings;
  for (const LogReader read : log_readers) {
    if (readings.empty()) {
      readings = read(context.text, {*input.models, options.dump, options.runs, options.around});
    }
  }
  const KnownType& type = known_type<TfliteMessage>();
  if (options.type != nullptr && options.type != &type) {
    return {"a console log holds a " + std::string(type.name()) + ", so " + leave_out_type(options),
            !readings.empty()};
  }
  if (readings.empty()) return {why_there_is_no_profile(context.text)};

  input.type = &type;
  const bool is_arena_cut = ends_in_arena_size(context.text);
  const ArenaSizes printed_arena = is_arena_cut ? ArenaSizes() : find_arena_sizes(context.text);
  const std::size_t budget = memory_budget_of(options, input);
  std::size_t memory = 0;
  for (Reading& reading : readings) {
    if (reading.ok() && !reading.message_text.empty()) read_logged_text(context, reading);
    printed_arena.apply_to(reading.profile);
    if (is_arena_cut && reading.profile.timed_by == TimedBy::device &&
        !reading.profile.arena_bytes) {
      reading.profile.warnings.emplace_back(
          "the last line has no line end, so the arena's size may be cut off, and is not read");
    }
    finish_reading(options, reading);
    memory += memory_of(reading.profile);
    if (memory > budget)
      return {detail::diagnose::memory_limit_cause(budget, tool_option_names), true};
  }
  input.messages.clear();
  input.form = Form::log;
  return choose_dumps(std::move(readings), options, input);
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
  const std::size_t budget = memory_budget_of(options, input);
  std::size_t memory = 0;
  Readings readings;
  for (std::size_t i = 0; i != count && memory <= budget; ++i) {
    if (wanted != every_dump && wanted != i + 1) continue;
    Reading& reading = readings.emplace_back();
    reading.number = i + 1;
    reading.error = read_message_at(input, i, {}, *input.models, reading.profile);
    finish_reading(options, reading);
    reading.profile.doubts.insert(reading.profile.doubts.end(),
                                  result.doubts.begin(),
                                  result.doubts.end());
    memory += sizeof reading + memory_of(reading.profile);
  }
  if (memory > budget) {
    result.error = detail::diagnose::memory_limit_cause(budget, tool_option_names);
    return;
  }
  const std::vector<std::string> warnings = std::move(result.warnings);
  result = choose_dumps(std::move(readings), options, input);
  result.warnings.insert(result.warnings.begin(), warnings.begin(), warnings.end());
  if (options.purpose == Purpose::inspect && !input.losses.empty())
    result.error = input.losses.back();
}

}  // namespace profwire::tool
