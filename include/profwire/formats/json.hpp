// JSON by the ProtoJSON mapping. Link profwire-formats.
//
// Input may also have the declared names, numbers with or without quotes, an integer such as 7e0,
// an enum's number, base64 that is URL-safe or unpadded, and null for an unset field. A map's key
// may come twice, but not a field or a oneof. A struct that is declared with the name and the
// fields of google.protobuf.Timestamp, Duration or a wrapper has its special form, and is also read
// as an object. The other well-known types are plain objects, and there is no json_name. All else
// is as text.hpp says.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/formats/detail/erased.hpp>

namespace profwire {

// As write_text. The JSON ends with a newline unless it is compact. It also fails with malformed,
// for a time that is out of range and for a field whose JSON name another has too, as foo_bar and
// fooBar do.
template <class Message, class Sink>
Result<Losses> write_json(const Message& message, Sink&& sink, const JsonOptions& options = {}) {
  return detail::write_json(detail::descriptor_of<Message>(),
                            &message,
                            detail::erase_sink(sink),
                            options);
}

// The JSON in one string. After a failure, it ends with a line that says why and that no parser
// accepts.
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
