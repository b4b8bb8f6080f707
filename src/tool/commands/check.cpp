// `profwire check` prints one line for each file: what it holds, or what is wrong with it. It holds
// one file in memory at a time, and goes on after a bad one.
#include <algorithm>
#include <string>

#include "formats/common/phrases.hpp"
#include "formats/diagnose/wire_stats.hpp"
#include "tool/commands/commands.hpp"
#include "tool/common/known_types.hpp"
#include "tool/common/safe_text.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/load.hpp"

namespace profwire::tool {
namespace {

std::string summary_of_dump(const Input& input) {
  using detail::counted;
  const Profile& profile = input.first_shown();
  const bool is_of_a_device = profile.timed_by == TimedBy::device;
  const char* const log = is_of_a_device ? "device log, " : "console log, ";
  std::string line = std::string(profile.message_type) + ", " +
                     (input.form == Form::log ? log : "binary dump, ") +
                     counted(input.size, "byte");
  if (input.messages.size() > 1) line += ", " + counted(input.messages.size(), "message");
  if (profile.runs != 0) line += ", " + counted(profile.runs, "run");
  if (!is_of_a_device) return line;
  line += ", " + counted(profile.dropped_events, "dropped event");
  if (profile.lacks_tick_rate()) line += ", no tick rate";
  if (profile.tick_hz != 0) line += ", " + std::to_string(profile.tick_hz) + " Hz";
  if (profile.arena_bytes) line += ", an arena of " + counted(*profile.arena_bytes, "byte");
  return line;
}

std::string summary_of_messages(const Input& input, bool is_stream) {
  using detail::counted;
  const Input::Envelope& envelope = input.envelope;
  const KnownType& type = envelope.type != nullptr ? *envelope.type : *input.type;
  const auto& messages = envelope.type != nullptr ? envelope.messages : input.messages;
  std::uint32_t depth = 0;
  std::size_t unknown_fields = 0;
  std::string first;
  for (const void* const message : messages) {
    const std::string bytes = type.encoded(message);
    const auto stats = detail::diagnose::wire_stats_of({bytes}, type.descriptor(), UINT32_MAX);
    depth = std::max(depth, stats.depth);
    unknown_fields += stats.unknown();
    if (!first.empty() || !stats.first_unknown) continue;
    first = ", the first at " + detail::diagnose::path_at(bytes, *stats.type, *stats.first_unknown);
  }
  std::string line(unique_name(type));
  line += input.form == Form::binary ? ", binary" : input.form == Form::text ? ", text" : ", JSON";
  if (is_stream) line += ", " + counted(messages.size(), "message");
  if (envelope.profile_count != 0) line += ", " + counted(envelope.profile_count, "profile");
  line += ", " + counted(input.size, "byte") + ", depth " + std::to_string(depth);
  return line + ", " + counted(unknown_fields, "unknown field") + first;
}

}  // namespace

ExitStatus run_check(const CommandContext& context) {
  const InputOptions& options = context.options.input;
  ExitStatus status = ExitStatus::done;
  for (const std::string& path : context.options.files) {
    Input input;
    std::string line;
    std::string error = load_input(path, options, context.host, context.diagnostics, input);
    const auto summarize = [&] {
      const bool is_dump = !input.logged.empty() && input.envelope.type == nullptr;
      line = is_dump ? summary_of_dump(input) : summary_of_messages(input, options.delimited);
    };
    if (error.empty()) error = run_with_stack(input.depth_bound, summarize);
    if (!error.empty()) {
      status = ExitStatus::failed;
      line = "error: " + error;
    }
    context.output.write(input.name + ": " + safe_text(line) + '\n');
  }
  return status;
}

}  // namespace profwire::tool
