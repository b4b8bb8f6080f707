#include "tool/cli/check.hpp"

#include <string>

#include "formats/common/phrases.hpp"
#include "tool/cli/field_counts.hpp"
#include "tool/cli/forms.hpp"
#include "tool/cli/load/load.hpp"
#include "tool/cli/stack.hpp"
#include "tool/cli/type_names.hpp"
#include "tool/common/safe_text.hpp"

namespace profwire::tool {
namespace {

std::string_view name_of_form(const Input& input) {
  return input.log && input.log->is_from_device ? "device log" : spec_of(input.form).name;
}

std::string summary_of(const LogFacts& log) {
  using detail::counted;
  std::string line = log.run_count != 0 ? ", " + counted(log.run_count, "run") : "";
  if (!log.is_from_device) return line;
  line += ", " + counted(log.dropped_events, "dropped event");
  if (log.units_per_second == 0) line += ", no tick rate";
  if (log.tick_hz != 0) line += ", " + std::to_string(log.tick_hz) + " Hz";
  if (log.arena_bytes) line += ", an arena of " + counted(*log.arena_bytes, "byte");
  return line;
}

std::string summary_of(const Input& input, const FieldCounts& counts, bool is_stream) {
  using detail::counted;
  std::string line =
      std::string(unique_name(*input.type)) + ", " + std::string(name_of_form(input));
  if (is_stream) line += ", " + counted(input.messages.size(), "message");
  line += ", " + counted(input.size, "byte") + ", depth " + std::to_string(counts.depth);
  line += ", " + counted(counts.unknown_fields, "unknown field");
  if (counts.unknown_fields != 0) line += ", the first at " + counts.first_unknown;
  return input.log ? line + summary_of(*input.log) : line;
}

}  // namespace

ExitStatus run_check(const Options& options, Host& host, Output& output, Diagnostics& diagnostics) {
  std::size_t failures = 0;
  for (const std::string& path : options.files) {
    Input input;
    FieldCounts counts;
    std::string error = load_input(path, options, host, diagnostics, input);
    if (error.empty()) {
      // Counting does not recurse, but it allocates, and this turns a full heap into an error.
      error = run_with_stack(0, [&] {
        counts = count_fields(input.type->descriptor(), input.messages);
      });
    }
    if (!error.empty()) ++failures;
    const std::string line =
        error.empty() ? summary_of(input, counts, options.input.delimited) : "error: " + error;
    output.write(input.name + ": " + safe_text(line) + '\n');
  }
  return failures == 0 ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace profwire::tool
