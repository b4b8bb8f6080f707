#include "tool/cli/load/load.hpp"

#include <optional>
#include <utility>

#include "formats/common/phrases.hpp"
#include "formats/common/text_encoding.hpp"
#include "formats/diagnose/transcripts.hpp"
#include "tool/cli/forms.hpp"
#include "tool/cli/load/open_input.hpp"
#include "tool/cli/load/other_outputs.hpp"
#include "tool/cli/load/outline.hpp"
#include "tool/common/safe_text.hpp"

namespace profwire::tool {
namespace {

void decode_text(Source& source, std::string& storage) {
  const Input& input = source.input;
  const std::string_view raw(reinterpret_cast<const char*>(input.bytes.data()), input.size);
  const Result<std::string_view> plain = detail::to_plain_utf8(raw, storage);
  source.text = without_debug_marker(plain.ok() ? *plain : storage);
  if (plain.ok()) return;
  source.encoding_error =
      detail::located(detail::at_byte(plain.status().offset()),
                      "",
                      detail::encoding_fault_cause(plain.status(), detail::encoding_of(raw)));
}

Attempt load_as(Form form, Source& source) { return spec_of(form).load(source); }

// No start tells the forms apart for certain: 0A 7B is a newline and a brace, and also a field of
// 123 bytes. So the likelier goes first, and its error stands if no other form reads the file. A
// message can hold a line of a log in a string, so logs come after messages.
Attempt guess_form(Source& source) {
  const bool is_text = detail::diagnose::starts_as_text(source.text);
  const std::optional<Form> textual_form = form_by_first_tokens(source.text);
  std::optional<Attempt> textual;
  if (textual_form && is_text) {
    textual = load_as(*textual_form, source);
    if (textual->ok() || textual->recognised) return *textual;
  }
  Attempt binary = load_as(Form::binary, source);
  if (binary.ok() && binary.recognised) return binary;
  if (!binary.recognised) {
    if (Attempt log = load_as(Form::log, source); log.recognised) return log;
  }
  if (textual) return *textual;
  if (binary.ok() || binary.recognised) return binary;

  // A string in text format may hold raw control characters.
  if (textual_form) {
    textual = load_as(*textual_form, source);
    if (textual->ok() || textual->recognised) return *textual;
  }
  if (source.input.size == 0 || !is_text) return binary;
  if (!is_blank(source.text)) {
    if (!binary.is_generic_error) return binary;
    return {std::string(no_known_form) + "; it starts with " + detail::quoted_excerpt(source.text)};
  }
  if (source.options.input.type != nullptr) return load_as(Form::text, source);
  return {"the input is empty, but for white space or comments"};
}

Attempt load_any_form(const Options& options, Input& input) {
  if (input.size == 0 && options.input.type == nullptr) return {"the input is empty"};
  const std::optional<Form> from = options.input.from;
  Source source{options, input, {}, {}};
  std::string storage;
  if (from != Form::binary) decode_text(source, storage);
  Attempt attempt = from ? load_as(*from, source) : guess_form(source);
  if (!attempt.ok() && !attempt.recognised) {
    std::string other = identify_other_output(Bytes(input.bytes), source.text);
    if (!other.empty()) attempt.error = std::move(other);
  }
  return attempt;
}

}  // namespace

std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : safe_text(path);
}

void tell(const Attempt& attempt, std::string_view file, Diagnostics& diagnostics) {
  for (const Doubt& doubt : attempt.doubts) diagnostics.warning(file, doubt.text);
  for (const std::string& warning : attempt.warnings) diagnostics.warning(file, warning);
  for (const std::string& note : attempt.notes) diagnostics.note(file, note);
}

std::string load_input(const std::string& path, const Options& asked, Host& host,
                       Diagnostics& diagnostics, Input& input) {
  input.name = input_name(path);
  Options options = asked;
  const Status status = host.may_stay_open(path)
                            ? read_open_input(path, options.input, host, input.bytes)
                            : host.read(path, input.bytes);
  if (!status.ok()) {
    if (status.code() == StatusCode::too_large) return "the input is larger than 2 GiB - 1";
    return detail::diagnose::cause_of_status(status);
  }
  input.size = input.bytes.size();
  if (options.input.dump != asked.input.dump) {
    diagnostics.note(input.name, "the input starts within a dump, so the next one is read");
  }

  Attempt attempt = load_any_form(options, input);
  tell(attempt, input.name, diagnostics);
  if (!attempt.ok()) return attempt.error;
  input.doubts = std::move(attempt.doubts);
  if (input.form != Form::log && options.input.tick_hz) {
    diagnostics.warning(input.name, "--tick-hz has no effect, since this is not a device log");
  }
  if (input.form != Form::log && options.input.dump) {
    diagnostics.warning(input.name, "choosing a dump has no effect, since this is not a log");
  }
  return {};
}

}  // namespace profwire::tool
