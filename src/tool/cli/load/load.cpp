#include "tool/cli/load/load.hpp"

#include <new>
#include <optional>
#include <utility>

#include "formats/common/phrases.hpp"
#include "formats/common/text_encoding.hpp"
#include "formats/diagnose/transcripts.hpp"
#include "tool/cli/load/binary.hpp"
#include "tool/cli/load/outline.hpp"
#include "tool/cli/load/textual.hpp"
#include "tool/common/safe_text.hpp"
#include "tool/common/strings.hpp"
#include "tool/logs/device_log.hpp"

namespace profwire::tool {
namespace {

class FormChooser {
 public:
  FormChooser(const Options& options, Diagnostics& diagnostics, Input& input)
      : options_(options), diagnostics_(diagnostics), input_(input) {}

  Attempt load() {
    const std::optional<Form> from = options_.input.from;
    if (input_.size == 0 && options_.input.type == nullptr) return {"the input is empty"};
    if (from == Form::binary) return load_binary(options_, input_);
    decode_text();
    if (!from) return guess_form();
    return from == Form::log ? load_log() : load_in(*from);
  }

 private:
  void decode_text() {
    const std::string_view raw(reinterpret_cast<const char*>(input_.bytes.data()), input_.size);
    const Result<std::string_view> plain = detail::to_plain_utf8(raw, storage_);
    text_ = plain.ok() ? *plain : storage_;
    if (plain.ok()) return;
    encoding_error_ =
        detail::located(detail::at_byte(plain.status().offset()),
                        "",
                        detail::encoding_fault_cause(plain.status(), detail::encoding_of(raw)));
  }

  Attempt load_in(Form form) {
    return encoding_error_.empty() ? load_textual(text_, form, options_, input_)
                                   : Attempt{encoding_error_};
  }

  // No start tells the forms apart for certain: 0A 7B is a newline and a brace, and also a field of
  // 123 bytes. So the likelier goes first, and its error stands if no other form reads the file.
  Attempt guess_form() {
    const bool is_text = detail::diagnose::starts_as_text(text_);
    const std::optional<Form> textual_form = form_by_first_tokens(text_);
    std::optional<Attempt> textual;
    if (textual_form && is_text) {
      textual = load_in(*textual_form);
      if (textual->ok() || textual->recognised) return *textual;
    }
    Attempt binary = load_binary(options_, input_);
    if (binary.ok() && binary.recognised) return binary;
    if (!binary.recognised && looks_like_device_log(text_)) return load_log();
    if (textual) return *textual;
    if (binary.ok() || binary.recognised) return binary;

    // A string in text format may hold raw control characters.
    if (textual_form) {
      textual = load_in(*textual_form);
      if (textual->ok() || textual->recognised) return *textual;
    }
    if (input_.size == 0 || !is_text) return binary;
    if (!is_blank(text_)) {
      if (!starts_with(binary.error, no_known_form)) return binary;
      return {std::string(no_known_form) + "; it starts with " + detail::quoted_excerpt(text_)};
    }
    if (options_.input.type != nullptr) return load_in(Form::text);
    return {"the input is empty, but for white space or comments"};
  }

  Attempt load_log() {
    using Profile = tflite_profiling::BenchmarkProfilingData;
    const KnownType& type = known_type<Profile>();
    if (options_.input.type != nullptr && options_.input.type != &type) {
      return {"a device log holds a " + std::string(type.name()) + ", so leave out --type"};
    }
    input_.arena.reset();
    DeviceLogOptions options;
    options.tick_hz = options_.input.tick_hz;
    options.dump = options_.input.dump;
    DeviceLog log = read_device_log(text_, input_.arena, options);
    for (const std::string& warning : log.warnings) diagnostics_.warning(input_.name, warning);
    for (const std::string& note : log.notes) diagnostics_.note(input_.name, note);
    if (!log.ok()) return {log.error};
    if (const std::size_t budget = memory_budget_of(options_.input, input_);
        input_.arena.used() > budget) {
      return {detail::diagnose::memory_limit_cause(budget, tool_words)};
    }
    void* const room = input_.arena.allocate(sizeof(Profile));
    if (room == nullptr) return {"out of memory"};

    input_.type = &type;
    input_.form = Form::log;
    input_.messages = {new (room) Profile(std::move(log.profile))};
    input_.depth_bound = 4;
    input_.log = LogFacts{log.runs, log.dropped_events, log.tick_hz, log.lost_later_dump};
    return {};
  }

  const Options& options_;
  Diagnostics& diagnostics_;
  Input& input_;
  std::string storage_;
  std::string_view text_;  // the input in UTF-8, as far as it is valid
  std::string encoding_error_;
};

}  // namespace

std::string load_input(const std::string& path, const Options& options, Host& host,
                       Diagnostics& diagnostics, Input& input) {
  input.name = path == "-" ? "standard input" : safe_text(path);
  if (const Status status = host.read(path, input.bytes); !status.ok()) {
    if (status.code() == StatusCode::too_large) return "the input is larger than 2 GiB - 1";
    return detail::diagnose::cause_of_status(status);
  }
  input.size = input.bytes.size();

  const Attempt attempt = FormChooser(options, diagnostics, input).load();
  if (!attempt.ok()) return attempt.error;
  for (const std::string& warning : attempt.warnings) diagnostics.warning(input.name, warning);
  if (!input.log && options.input.tick_hz) {
    diagnostics.warning(input.name, "--tick-hz has no effect, since this is not a device log");
  }
  if (!input.log && options.input.dump) {
    diagnostics.warning(input.name,
                        "choosing a dump has no effect, since this is not a device log");
  }
  return {};
}

}  // namespace profwire::tool
