// The steps before and after either parser: converting the encoding, limiting memory, and turning
// an error into a ParseResult.

#include <profwire/codec/options.hpp>

#include "formats/common/lines.hpp"
#include "formats/common/phrases.hpp"
#include "formats/common/text_encoding.hpp"
#include "formats/text/parse/message_builder.hpp"

namespace profwire {

std::string ParseResult::explanation() const {
  return ok() ? "" : detail::located(detail::at_line(line(), column()), field_path(), cause());
}

namespace detail::textual {
namespace {

// `before` is all of the text before the error.
void set_line_and_column(ParseResult& result, std::string_view before, char line_end) {
  const TextPosition position = position_after(before, line_end);
  Access::raw(result).line = position.line;
  Access::raw(result).column = position.column;
}

ParseResult encoding_error(Status status, const char* cause, std::string_view before) {
  ParseResult result;
  Access::raw(result).status = status;
  Access::raw(result).cause = cause;
  set_line_and_column(result, before, line_end_of(before));
  return result;
}

}  // namespace

ParseResult run_parser(bool (*parse)(MessageBuilder&), std::string_view raw,
                       const MessageDescriptor& type, void* message, Arena& arena,
                       const ParseOptions& options) {
  zero_bytes(message, type.size());
  if (is_unsupported_text(raw)) {
    return encoding_error(Status(StatusCode::malformed), unsupported_text_cause, "");
  }
  std::string converted;
  const Result<std::string_view> text = to_plain_utf8(raw, converted);
  if (!text.ok())
    return encoding_error(text.status(), encoding_error_cause(text.status()), converted);

  const std::size_t mark = arena.used();
  const std::size_t max_memory = memory_budget(options.max_memory, text->size());
  const MemoryLimit limit(arena, max_memory);
  MessageBuilder builder(*text, arena, options, max_memory);
  builder.open_root(type, message);
  ParseResult result;
  auto& report = Access::raw(result);
  if (parse(builder)) {
    report.ignored = builder.ignored();
    return result;
  }

  const ParseError& error = builder.in.error();
  const std::string_view before = between(text->data(), error.at);
  const std::size_t offset = raw_offset(encoding_of(raw), *text, before.size());
  report.status = Status(error.code, offset, builder.field_number());
  report.cause = error.cause;
  report.field_path = builder.field_path();
  set_line_and_column(result, before, builder.in.line_end);
  zero_bytes(message, type.size());
  arena.rewind(mark);
  return result;
}

}  // namespace detail::textual
}  // namespace profwire
