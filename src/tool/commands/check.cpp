#include "tool/commands/check.hpp"

#include <string>

#include "formats/common/phrases.hpp"
#include "tool/commands/forms.hpp"
#include "tool/common/safe_text.hpp"
#include "tool/common/type_names.hpp"
#include "tool/io/stack.hpp"
#include "tool/read/load.hpp"
#include "tool/read/messages/field_counts.hpp"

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
  const FieldCounts counts = count_fields(type.descriptor(), messages);
  std::string line = std::string(unique_name(type)) + ", " + std::string(spec_of(input.form).name);
  if (is_stream) line += ", " + counted(messages.size(), "message");
  if (envelope.profile_count != 0) line += ", " + counted(envelope.profile_count, "profile");
  line += ", " + counted(input.size, "byte") + ", depth " + std::to_string(counts.depth);
  line += ", " + counted(counts.unknown_fields, "unknown field");
  if (counts.unknown_fields != 0) line += ", the first at " + counts.first_unknown;
  return line;
}

}  // namespace

ExitStatus run_check(const CommandContext& context) {
  const InputOptions& options = context.options.input;
  std::size_t failures = 0;
  for (const std::string& path : context.options.files) {
    Input input;
    std::string line;
    std::string error = load_input(path, options, context.host, context.diagnostics, input);
    if (error.empty()) {
      // Counting does not recurse, but it allocates, and this turns a full heap into an error.
      error = run_with_stack(0, [&] {
        line = input.logged.empty() || input.envelope.type != nullptr
                   ? summary_of_messages(input, options.delimited)
                   : summary_of_dump(input);
      });
    }
    if (!error.empty()) ++failures;
    context.output.write(input.name + ": " + safe_text(error.empty() ? line : "error: " + error) +
                         '\n');
  }
  return failures == 0 ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace profwire::tool
