// Reads the text format's tokens and scalar values. Each function starts at a token, and skips the
// white space and comments after what it reads.
#pragma once

#include <string_view>

#include "formats/text/parse/message_builder.hpp"

namespace profwire::detail::textual {

// Skips white space and comments.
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

// Returns false, and records no error, if another token is next.
inline bool take_text_symbol(TextCursor& in, char symbol) {
  if (!in.take(symbol)) return false;
  skip_text_space(in);
  return true;
}

inline void take_text_separator(TextCursor& in) {
  if (!take_text_symbol(in, ';')) take_text_symbol(in, ',');
}

// Takes { or < and returns the matching closing bracket. Returns 0 if another token is next.
inline char take_text_opener(TextCursor& in) {
  if (take_text_symbol(in, '{')) return '}';
  return take_text_symbol(in, '<') ? '>' : '\0';
}

// Reads a field's name or number, or an extension's name with its brackets. `closer` is the bracket
// that would also be valid here, or 0; it is used only in the error message.
bool read_text_name(TextCursor& in, char closer, std::string_view& name);

// Reads a value of `type` for the builder's current field. For a map key, `type` is the key's type.
bool read_text_scalar(MessageBuilder& builder, FieldType type, ParsedScalar& scalar);

// Skips a value of any type but a message.
bool skip_text_scalar(TextCursor& in);

// Skips all that follows an unknown field's name. The field is `levels` below the builder's top():
// 1 inside a map entry, and otherwise 0.
bool skip_text_field(MessageBuilder& builder, std::size_t levels);

}  // namespace profwire::detail::textual
