// Placeholders until the printers and parsers follow: every call fails.
#include <profwire/formats/detail/erased.hpp>

namespace profwire {
std::string ParseResult::explanation() const { return cause(); }
namespace detail {
Result<Losses> write_text(const MessageDescriptor&, const void*, SinkRef, const TextOptions&) {
  return Status(StatusCode::io_error);
}
Result<Losses> write_json(const MessageDescriptor&, const void*, SinkRef, const JsonOptions&) {
  return Status(StatusCode::io_error);
}
std::string to_text(const MessageDescriptor&, const void*, const TextOptions&) { return {}; }
std::string to_json(const MessageDescriptor&, const void*, const JsonOptions&) { return {}; }
ParseResult parse_text(std::string_view, const MessageDescriptor&, void*, Arena&,
                       const ParseOptions&) {
  ParseResult result;
  Access::raw(result).status = Status(StatusCode::malformed);
  Access::raw(result).cause = "not implemented yet";
  return result;
}
ParseResult parse_json(std::string_view json, const MessageDescriptor& type, void* message,
                       Arena& arena, const ParseOptions& options) {
  return parse_text(json, type, message, arena, options);
}
}  // namespace detail
}  // namespace profwire
