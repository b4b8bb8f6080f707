// JSON by the ProtoJSON mapping. Link profwire-formats.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/formats/detail/erased.hpp>

namespace profwire {

// Sends the JSON to `sink`, a callable bool(Bytes), in pieces; it ends with a newline unless it is
// compact. Required fields may be missing. It fails with too_deep, or io_error when the sink
// returns false; part of the JSON may have gone out.
template <class Message, class Sink>
Result<Losses> write_json(const Message& message, Sink&& sink, const JsonOptions& options = {}) {
  return detail::write_json(detail::descriptor_of<Message>(),
                            &message,
                            detail::erase_sink(sink),
                            options);
}

// The JSON in one string. Where a message is too deep, it ends with a line that says so and that no
// parser accepts.
template <class Message>
std::string to_json(const Message& message, const JsonOptions& options = {}) {
  return detail::to_json(detail::descriptor_of<Message>(), &message, options);
}

// Replaces `message` with what `json` holds. Strings are copied into `arena`, so the JSON need not
// outlive the call. It is UTF-8, or UTF-16 with a BOM.
// Post: after a failure the message is empty, and the arena has back what the call took.
template <class Message>
ParseResult parse_json(std::string_view json, Message& message, Arena& arena,
                       const ParseOptions& options = {}) {
  return detail::parse_json(json, detail::descriptor_of<Message>(), &message, arena, options);
}

// Post: after a failure the document is as it was.
template <class Message>
ParseResult parse_json(std::string_view json, Document<Message>& document,
                       const ParseOptions& options = {}) {
  Document<Message> next;
  ParseResult result = profwire::parse_json(json, *next, next.arena(), options);
  if (result.ok()) document = std::move(next);
  return result;
}

}  // namespace profwire
