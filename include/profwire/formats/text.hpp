// Protobuf's text format, as protoc prints and reads it. Link profwire-formats.
//
// Output is that of `protoc --decode` 3.21, but a proto2 map entry whose value its enum lacks is an
// unknown field. Input is that of `protoc --encode`, less a missing required field, a proto3 string
// that is not UTF-8, a reserved name and an escape beyond U+10FFFF. Nothing here recurses on a
// message's depth, or depends on the locale or on -ffast-math.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/formats/detail/erased.hpp>

namespace profwire {

// Sends the text to `sink`, a callable bool(Bytes), in pieces of up to 32 KiB. Required fields may
// be missing. It fails with too_deep, with too_large for a string over max_message_size, or with
// io_error when the sink returns false; part of the text may have gone out.
template <class Message, class Sink>
Result<Losses> write_text(const Message& message, Sink&& sink, const TextOptions& options = {}) {
  return detail::write_text(detail::descriptor_of<Message>(),
                            &message,
                            detail::erase_sink(sink),
                            options);
}

// The text in one string, like DebugString(). After a failure, it ends with a line that says why
// and that no parser accepts.
template <class Message>
std::string to_text(const Message& message, const TextOptions& options = {}) {
  return detail::to_text(detail::descriptor_of<Message>(), &message, options);
}

// Replaces `message` with what `text` holds. Strings are copied into `arena`, so the text need not
// outlive the call. It is UTF-8, or UTF-16 with a BOM, and lines may end in LF, CRLF or CR.
// Post: after a failure the message is empty, and the arena has back what the call took.
template <class Message>
ParseResult parse_text(std::string_view text, Message& message, Arena& arena,
                       const ParseOptions& options = {}) {
  return detail::parse_text(text, detail::descriptor_of<Message>(), &message, arena, options);
}

// Post: after a failure the document is as it was.
template <class Message>
ParseResult parse_text(std::string_view text, Document<Message>& document,
                       const ParseOptions& options = {}) {
  Document<Message> next;
  ParseResult result = profwire::parse_text(text, *next, next.arena(), options);
  if (result.ok()) document = std::move(next);
  return result;
}

}  // namespace profwire
