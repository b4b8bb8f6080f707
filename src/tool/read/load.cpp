#include "tool/read/load.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "formats/common/phrases.hpp"
#include "formats/common/text_encoding.hpp"
#include "formats/diagnose/explain.hpp"
#include "tool/common/safe_text.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/live_input.hpp"
#include "tool/read/messages/messages.hpp"

namespace profwire::tool {
namespace {

using detail::diagnose::characters_of;

LoadResult load_as(Form form, LoadContext& context) {
  if (form == Form::log) return load_log(context);
  return form == Form::binary ? load_binary(context) : load_textual(context, form);
}

// The first bytes cannot tell the forms apart for certain: 0A 7B is a newline and a brace, and also
// the start of a field of 123 bytes. So the forms are tried in turn, until one recognises the file.
// If none does, the likeliest has the last word.
LoadResult find_form(LoadContext& context) {
  const std::string_view text = context.text;
  const bool is_text = context.input.size != 0 && detail::diagnose::starts_as_text(text);
  std::optional<Form> textual = form_by_first_tokens(text);
  // Only a message of --schema can start with the name of an extension.
  if (!textual && context.options.schema != nullptr && starts_with(text, "[")) textual = Form::text;
  // A string in a message can hold a line of a log, so a log comes after the likeliest kind of
  // message. The other kind comes last: a string in the text format may hold raw control
  // characters.
  const std::optional<Form> binary = Form::binary;
  for (const auto form : {is_text ? textual : binary, {Form::log}, is_text ? binary : textual}) {
    if (!form) continue;
    LoadResult result = load_as(*form, context);
    if (result.recognised) return result;
    // The strings of a notebook hold a log's lines, but with escapes and quotes around them.
    if (form == Form::json && !identify_other_output(text).empty()) return result;
  }
  if (is_text && is_blank(text) && context.encoding_error.empty()) textual = Form::text;
  return load_as(is_text && textual ? *textual : Form::binary, context);
}

LoadResult load_any_form(const InputOptions& options, Input& input) {
  if (input.size == 0 && options.type == nullptr) return {"the input is empty"};
  const std::optional<Form> from = options.from;
  LoadContext context{options, input, {}, {}};
  std::string storage;
  const std::string_view raw = characters_of(Bytes(input.bytes));
  if (from != Form::binary) {
    const Result<std::string_view> plain = detail::to_plain_utf8(raw, storage);
    context.text = without_debug_marker(plain.ok() ? *plain : storage);
    if (const Status status = plain.status(); !status.ok()) {
      context.encoding_error = detail::located(detail::at_byte(status.offset()),
                                               "",
                                               detail::encoding_error_cause(status));
    }
  }
  LoadResult result = from ? load_as(*from, context) : find_form(context);
  if (result.ok() && !context.encoding_error.empty() && input.form == Form::log) {
    result.doubts.push_back(context.encoding_error + ", so the rest of the log is not read");
    input.losses.push_back(result.doubts.back());
  }
  if (!result.ok() && !result.recognised) {
    if (detail::is_unsupported_text(raw)) return {detail::unsupported_text_cause};
    std::string other = identify_other_output(context.text);
    if (!other.empty()) result.error = std::move(other);
  }
  return result;
}

}  // namespace

std::string load_models(const std::vector<std::string>& paths, Host& host, Models& models) {
  for (const std::string& path : paths) {
    Model& model = models.emplace_back();
    model.name = input_name(path);
    model.number = models.size() - 1;
    const Status status = host.read(path, model.file);
    const std::string error =
        status.ok() ? read_model(Bytes(model.file), model) : cause_of_failed_read(status);
    if (!error.empty()) return "its model " + model.name + ": " + error;
    const auto is_a_copy = [&model](const Model& other) {
      return characters_of(Bytes(other.file)) == characters_of(Bytes(model.file));
    };
    if (std::any_of(models.begin(), models.end() - 1, is_a_copy)) models.pop_back();
  }
  return {};
}

std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : safe_text(path);
}

std::string load_input(const std::string& path, const InputOptions& asked, Host& host,
                       Diagnostics& diagnostics, Input& input) {
  input.name = input_name(path);
  std::string error = input.models->empty() ? load_models(asked.models, host, *input.models) : "";
  if (!error.empty()) return error;
  InputOptions options = asked;
  const Status status = host.may_stay_open(path) ? read_live_input(path, options, host, input.bytes)
                                                 : host.read(path, input.bytes);
  if (!status.ok()) return cause_of_failed_read(status);
  input.size = input.bytes.size();
  if (options.dump != asked.dump) {
    diagnostics.note(input.name, "the input starts within a dump, so the next one is read");
  }

  LoadResult result = load_any_form(options, input);
  if (result.ok() && input.type->loaded != nullptr && options.purpose != Purpose::rewrite) {
    open_envelope(options, input, result);
  }
  if (result.ok()) load_binary_dumps(options, input, result);
  for (const std::string& doubt : result.doubts) diagnostics.warning(input.name, doubt);
  for (const std::string& warning : result.warnings) diagnostics.warning(input.name, warning);
  for (const std::string& note : result.notes) diagnostics.note(input.name, note);
  if (!result.ok()) return result.error;
  input.doubts = std::move(result.doubts);
  if (!input.logged.empty()) return {};
  const auto warn_of = [&](const std::string& flag) {
    diagnostics.warning(input.name, flag + " has no effect, since this is not a log");
  };
  if (options.tick_hz && !holds_a_dump(input, 0)) warn_of("--tick-hz");
  if (options.dump && !holds_a_dump(input, 0)) warn_of("choosing a dump");
  if (options.runs) warn_of("--runs");
  if (!options.around.empty()) warn_of("--around");
  // A report holds the messages against the model as it reads their figures.
  if (input.models->empty() || options.purpose == Purpose::report) return {};
  return read_profiles(input, {}, diagnostics, [](const std::string&, Profile&) { return true; });
}

}  // namespace profwire::tool
