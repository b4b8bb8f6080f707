// The text format below the level of a message. Each function starts at a token, and leaves the
// input at the next one.
#pragma once

#include <string_view>

#include "formats/text/parse/message_builder.hpp"

namespace profwire::detail::textual {

// White space and comments.
inline void skip_text_space(TextCursor& in) {
  const char* at = in.at;
  while (at != in.end) {
    if (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
      at = *at == '\n' ? skip_spaces(at + 1, in.end) : at + 1;
    } else if (*at == '#') {
      while (at != in.end && *at != in.line_end && *at != '\0') ++at;
    } else {
      break;
    }
  }
  in.at = at;
}

// False, with no fault, if another token is next.
inline bool take_text_symbol(TextCursor& in, char symbol) {
  if (!in.take(symbol)) return false;
  skip_text_space(in);
  return true;
}

inline void take_text_separator(TextCursor& in) {
  if (!take_text_symbol(in, ';')) take_text_symbol(in, ',');
}

// Takes { or < and returns its counterpart; 0, with no fault, if another token is next.
inline char take_text_opener(TextCursor& in) {
  if (take_text_symbol(in, '{')) return '}';
  return take_text_symbol(in, '<') ? '>' : '\0';
}

// A field's name or number, or an extension's name in its brackets. `closer` is what else could
// have stood there, or 0.
bool read_text_name(TextCursor& in, char closer, std::string_view& name);

// A value of the builder's field, or of its key: `type` says which.
bool read_text_scalar(MessageBuilder& builder, FieldType type, ParsedScalar& scalar);

// A value of any type but a message.
bool skip_text_scalar(TextCursor& in);

// All that follows an unknown field's name. It stands `levels` below the builder's top().
bool skip_text_field(MessageBuilder& builder, std::size_t levels);

}  // namespace profwire::detail::textual
