#include "tool/cli/load/load.hpp"

#include <optional>
#include <utility>

#include "formats/common/phrases.hpp"
#include "formats/common/text_encoding.hpp"
#include "formats/diagnose/bytes_as_text.hpp"
#include "tool/cli/forms.hpp"
#include "tool/cli/load/live_input.hpp"
#include "tool/cli/load/other_outputs.hpp"
#include "tool/cli/load/outline.hpp"
#include "tool/common/safe_text.hpp"

namespace profwire::tool {
namespace {

void decode_text(std::string_view raw, LoadContext& context, std::string& storage) {
  const Result<std::string_view> plain = detail::to_plain_utf8(raw, storage);
  context.text = without_debug_marker(plain.ok() ? *plain : storage);
  if (plain.ok()) return;
  context.encoding_error = detail::located(detail::at_byte(plain.status().offset()),
                                           "",
                                           detail::encoding_error_cause(plain.status()));
}

LoadResult load_as(Form form, LoadContext& context) { return spec_of(form).load(context); }

// The first bytes cannot tell the forms apart for certain: 0A 7B is a newline and a brace, and also
// the start of a field of 123 bytes. So the likeliest form is tried first, and its error is
// reported if no other form reads the file. Logs are tried after messages, because a string in a
// message can hold a line of a log.
LoadResult guess_form(LoadContext& context) {
  const bool is_text = detail::diagnose::starts_as_text(context.text);
  const std::optional<Form> textual_form = form_by_first_tokens(context.text);
  std::optional<LoadResult> textual;
  if (textual_form && is_text) {
    textual = load_as(*textual_form, context);
    if (textual->ok() || textual->recognised) return *textual;
  }
  LoadResult binary = load_as(Form::binary, context);
  if (binary.ok() && binary.recognised) return binary;
  if (!binary.recognised) {
    if (LoadResult log = load_as(Form::log, context); log.recognised) return log;
  }
  if (textual) return *textual;
  if (binary.ok() || binary.recognised) return binary;

  // The file did not look like text, but a string in the text format may hold raw control
  // characters.
  if (textual_form) {
    textual = load_as(*textual_form, context);
    if (textual->ok() || textual->recognised) return *textual;
  }
  if (context.input.size == 0 || !is_text) return binary;
  if (!is_blank(context.text)) {
    if (!binary.is_generic_error) return binary;
    return {std::string(no_known_form) + "; it starts with " +
            detail::quoted_excerpt(context.text)};
  }
  if (context.options.input.type != nullptr) return load_as(Form::text, context);
  return {"the input is empty, but for white space or comments"};
}

LoadResult load_any_form(const Options& options, Input& input) {
  if (input.size == 0 && options.input.type == nullptr) return {"the input is empty"};
  const std::optional<Form> from = options.input.from;
  LoadContext context{options, input, {}, {}};
  std::string storage;
  const std::string_view raw(reinterpret_cast<const char*>(input.bytes.data()), input.size);
  if (from != Form::binary) decode_text(raw, context, storage);
  LoadResult result = from ? load_as(*from, context) : guess_form(context);
  if (result.ok() && !context.encoding_error.empty() && input.form == Form::log) {
    result.doubts.broken(context.encoding_error + ", so the rest of the log is not read");
  }
  if (!result.ok() && !result.recognised) {
    if (detail::is_unsupported_text(raw)) return {detail::unsupported_text_cause};
    std::string other = identify_other_output(Bytes(input.bytes), context.text);
    if (!other.empty()) result.error = std::move(other);
  }
  return result;
}

}  // namespace

std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : safe_text(path);
}

void print_diagnostics(const LoadResult& result, std::string_view file, Diagnostics& diagnostics) {
  for (const Doubt& doubt : result.doubts) diagnostics.warning(file, doubt.text);
  for (const std::string& warning : result.warnings) diagnostics.warning(file, warning);
  for (const std::string& note : result.notes) diagnostics.note(file, note);
}

std::string load_input(const std::string& path, const Options& asked, Host& host,
                       Diagnostics& diagnostics, Input& input) {
  input.name = input_name(path);
  Options options = asked;
  const Status status = host.may_stay_open(path)
                            ? read_live_input(path, options.input, host, input.bytes)
                            : host.read(path, input.bytes);
  if (!status.ok()) {
    if (status.code() == StatusCode::too_large) return "the input is larger than 2 GiB - 1";
    return detail::diagnose::cause_of_status(status);
  }
  input.size = input.bytes.size();
  if (options.input.dump != asked.input.dump) {
    diagnostics.note(input.name, "the input starts within a dump, so the next one is read");
  }

  LoadResult result = load_any_form(options, input);
  print_diagnostics(result, input.name, diagnostics);
  if (!result.ok()) return result.error;
  input.doubts = std::move(result.doubts);
  if (input.form != Form::log && options.input.tick_hz) {
    diagnostics.warning(input.name, "--tick-hz has no effect, since this is not a device log");
  }
  if (input.form != Form::log && options.input.dump) {
    diagnostics.warning(input.name, "choosing a dump has no effect, since this is not a log");
  }
  return {};
}

}  // namespace profwire::tool
