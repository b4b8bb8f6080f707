#include "tool/commands/convert.hpp"

#include <string>

#include "formats/diagnose/wording.hpp"
#include "formats/text/common/well_known.hpp"
#include "tool/commands/convert_facts.hpp"
#include "tool/commands/convert_in_place.hpp"
#include "tool/commands/convert_log.hpp"
#include "tool/commands/forms.hpp"
#include "tool/read/dump/facts.hpp"
#include "tool/read/load_result.hpp"
#include "tool/read/messages/envelope.hpp"
#include "tool/read/profiles.hpp"

namespace profwire::tool {
namespace {

void add_losses(const Losses& losses, Form form, LossTexts& texts) {
  using detail::counted;
  if (losses.unknown_fields != 0) {
    const std::string fields = counted(losses.unknown_fields, "unknown field");
    texts.insert(form == Form::json
                     ? "the JSON leaves out " + fields
                     : "the text shows " + fields + " by number, which cannot be read back");
  }
  if (losses.non_utf8_strings != 0) {
    texts.insert("the JSON has U+FFFD for the bytes that are not UTF-8 in " +
                 counted(losses.non_utf8_strings, "string"));
  }
  if (losses.altered_nans != 0) {
    texts.insert("the output loses the sign or payload of " + counted(losses.altered_nans, "NaN"));
  }
}

// Returns why JSON would be wrong for messages of --schema, or an empty string.
std::string fault_as_json(const InputOptions& options, Input& input, LossTexts& losses) {
  for (std::size_t i = 0; i != input.messages.size(); ++i) {
    const std::string error =
        detail::textual::why_json_cannot_hold(input.type->descriptor(), input.messages[i]);
    if (!error.empty()) return message_prefix(input.messages.size() > 1, i) + error;
  }
  EnvelopeContents contents = find_profiles(options, input);
  for (EnclosedProfile& one : contents.profiles) {
    if (!one.has_unknown_facts || one.type != &known_type<TfliteMessage>()) continue;
    if (one.error.empty())
      one.error = leave_out_facts(input, one.message, options.allow_partial, losses);
    if (!one.error.empty()) return one.located_error();
  }
  return contents.memory_error;
}

}  // namespace

ExitStatus run_convert(const CommandContext& context) {
  const Options& options = context.options;
  Diagnostics& diagnostics = context.diagnostics;
  Input& input = context.inputs[0];
  const auto refuse_in_place = [&](const std::string& loss) {
    return diagnostics.error(input.name,
                             "-o names this input, and " + loss + "; give -o another file");
  };
  const bool is_in_place = context.host.is_same_file(options.files[0], options.output);
  if (const std::string loss = is_in_place ? loss_in_reading(input, options.input) : "";
      !loss.empty()) {
    return refuse_in_place(loss);
  }
  LossTexts losses;
  std::string fault;
  if (input.form == Form::log) {
    fault = make_messages_of_log(input, losses);
  } else if (input.type->loaded != nullptr) {
    if (options.convert.to == Form::json) fault = fault_as_json(options.input, input, losses);
  } else if (const auto tick_hz = options.input.tick_hz) {
    fault = convert_ticks_of_dumps(*tick_hz, input, losses);
  }
  if (!fault.empty()) return diagnostics.error(input.name, fault);
  for (std::size_t i = 0; i != input.messages.size() && options.convert.to != Form::binary; ++i) {
    if (!holds_a_dump(input, i)) continue;
    const std::string error =
        leave_out_facts(input, input.messages[i], options.input.allow_partial, losses);
    if (error.empty()) continue;
    return diagnostics.error(input.name, message_prefix(input.messages.size() > 1, i) + error);
  }

  Losses total;
  for (std::size_t i = 0; i != input.messages.size(); ++i) {
    const Result<Losses> own =
        spec_of(options.convert.to)
            .write({*input.type, input.messages[i], i}, options, context.output);
    if (!context.output.status().ok()) return ExitStatus::done;  // the caller reports it
    if (!own.ok())
      return diagnostics.error(input.name, detail::diagnose::cause_of_status(own.status()));
    total.unknown_fields += own->unknown_fields;
    total.non_utf8_strings += own->non_utf8_strings;
    total.altered_nans += own->altered_nans;
  }
  add_losses(total, options.convert.to, losses);
  if (is_in_place && !losses.empty()) return refuse_in_place(*losses.begin());
  for (const std::string& loss : losses) diagnostics.warning(input.name, loss);
  return ExitStatus::done;
}

}  // namespace profwire::tool
