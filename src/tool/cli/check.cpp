#include "tool/cli/check.hpp"

#include <string>

#include "formats/diagnose/wording.hpp"
#include "tool/cli/census.hpp"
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

std::string summary_of(const Input& input, const Census& census, bool is_stream) {
  using detail::counted;
  std::string line =
      std::string(unique_name(*input.type)) + ", " + std::string(name_of_form(input));
  if (is_stream) line += ", " + counted(input.messages.size(), "message");
  line += ", " + counted(input.size, "byte") + ", depth " + std::to_string(census.depth);
  line += ", " + counted(census.unknown_fields, "unknown field");
  if (census.unknown_fields != 0) line += ", the first at " + census.first_unknown;
  return input.log ? line + summary_of(*input.log) : line;
}

}  // namespace

ExitStatus run_check(const Options& options, Host& host, Output& output, Diagnostics& diagnostics) {
  std::size_t failures = 0;
  for (const std::string& path : options.files) {
    Input input;
    Census census;
    std::string error = load_input(path, options, host, diagnostics, input);
    if (error.empty()) {
      error = run_with_stack(input.depth_bound,
                             [&] { census = take_census(*input.type, input.messages); });
    }
    if (!census.status.ok()) error = detail::diagnose::cause_of_status(census.status);
    if (!error.empty()) ++failures;
    const std::string verdict =
        error.empty() ? summary_of(input, census, options.input.delimited) : "error: " + error;
    output.write(input.name + ": " + safe_text(verdict) + '\n');
  }
  return failures == 0 ? ExitStatus::done : ExitStatus::failed;
}

}  // namespace profwire::tool
