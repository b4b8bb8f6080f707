#include "tool/commands/convert.hpp"

#include <cmath>
#include <string>
#include <vector>

#include "formats/diagnose/wording.hpp"
#include "tool/commands/forms.hpp"
#include "tool/commands/one_profile.hpp"
#include "tool/common/numbers.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/write/tflite_message.hpp"

namespace profwire::tool {
namespace {

void warn_of_losses(const Losses& losses, Form form, const Input& input, Diagnostics& diagnostics) {
  using detail::counted;
  const auto warn = [&](const std::string& text) { diagnostics.warning(input.name, text); };
  if (losses.unknown_fields != 0) {
    const std::string fields = counted(losses.unknown_fields, "unknown field");
    warn(form == Form::json ? "the JSON leaves out " + fields
                            : "the text shows " + fields + " by number, which cannot be read back");
  }
  if (losses.non_utf8_strings != 0) {
    warn("the JSON has U+FFFD for the bytes that are not UTF-8 in " +
         counted(losses.non_utf8_strings, "string"));
  }
  if (losses.altered_nans != 0) {
    warn("the output loses the sign or payload of " + counted(losses.altered_nans, "NaN"));
  }
}

// Returns the warning that lists what a log tells and the output's schema has no field for.
std::string facts_with_no_field(const Profile& log) {
  std::vector<std::string> facts = {"run count (" + std::to_string(log.runs) + ")"};
  if (log.dropped_events != 0) {
    facts.push_back("dropped events (" + std::to_string(log.dropped_events) + ")");
  }
  if (log.whole_run) facts.emplace_back("whole runs' time");
  if (log.arena_bytes) {
    facts.push_back("arena size (" + detail::counted(*log.arena_bytes, "byte") + ")");
  }
  if (log.tick_hz != 0) facts.push_back("tick rate (" + std::to_string(log.tick_hz) + " Hz)");
  std::string text = "the output has no field for the log's " + facts.front();
  for (std::size_t i = 1; i != facts.size(); ++i) {
    text += (i + 1 == facts.size() ? " or its " : ", its ") + facts[i];
  }
  return text;
}

ExitStatus write_messages(const Input& input, const std::vector<const void*>& messages,
                          const Options& options, Output& output, Diagnostics& diagnostics) {
  Losses total;
  for (std::size_t i = 0; i != messages.size(); ++i) {
    const Result<Losses> losses =
        spec_of(options.convert.to).write({*input.type, messages[i], i}, options, output);
    if (!output.status().ok()) return ExitStatus::done;  // the caller reports it
    if (!losses.ok()) {
      return diagnostics.error(input.name, detail::diagnose::cause_of_status(losses.status()));
    }
    total.unknown_fields += losses->unknown_fields;
    total.non_utf8_strings += losses->non_utf8_strings;
    total.altered_nans += losses->altered_nans;
  }
  warn_of_losses(total, options.convert.to, input, diagnostics);
  return ExitStatus::done;
}

ExitStatus convert_log(Input& input, const Options& options, Output& output,
                       Diagnostics& diagnostics) {
  Profile& profile = input.logged.back().profile;
  if (profile.whole_model) return diagnostics.error(input.name, lacks_ops_text(profile, "convert"));
  if (profile.lacks_tick_rate()) {
    return diagnostics.error(input.name,
                             "the log gives ticks and no tick rate, and the output needs "
                             "microseconds; give the rate with --tick-hz");
  }
  convert_to_microseconds(profile);
  const double exact = profile.run().total(Metric::time);
  round_to_microseconds(profile);
  const double change = exact > 0 ? profile.run().total(Metric::time) / exact - 1 : 0;

  // The warning shows a percentage with one decimal, in which a smaller change would be 0.0%.
  constexpr double least_that_shows = 0.0005;
  if (std::fabs(change) >= least_that_shows) {
    diagnostics.warning(input.name,
                        std::string("the output holds whole microseconds, which makes its total ") +
                            percent(std::fabs(change)) + (change < 0 ? " lower" : " higher") +
                            "; reports on the log itself are exact");
  }
  if (profile.timed_by == TimedBy::device || profile.whole_run) {
    diagnostics.warning(input.name, facts_with_no_field(profile));
  }
  if (!input.messages.empty()) {
    return write_messages(input, input.messages, options, output, diagnostics);
  }
  const auto message = tflite_message_of(profile, input.arena);
  return write_messages(input, {&message}, options, output, diagnostics);
}

}  // namespace

ExitStatus run_convert(const CommandContext& context) {
  const auto& [options, inputs, host, output, diagnostics] = context;
  if (inputs[0].form == Form::log) return convert_log(inputs[0], options, output, diagnostics);
  return write_messages(inputs[0], inputs[0].messages, options, output, diagnostics);
}

}  // namespace profwire::tool
