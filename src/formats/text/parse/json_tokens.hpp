// Reads JSON's tokens and scalar values. Each function starts at a token, and skips the white space
// after what it reads.
#pragma once

#include <string_view>

#include "formats/text/parse/message_builder.hpp"

namespace profwire::detail::textual {

inline void skip_json_space(TextCursor& in) {
  const char* at = in.at;
  while (at != in.end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
    at = *at == '\n' ? skip_spaces(at + 1, in.end) : at + 1;
  }
  in.at = at;
}

// These two return false, and record no error, if another token is next.
inline bool take_json_symbol(TextCursor& in, char symbol) {
  if (!in.take(symbol)) return false;
  skip_json_space(in);
  return true;
}
bool take_json_word(TextCursor& in, std::string_view word);

// `text` is valid until the next string is read. Pre: in.peek() == '"'.
bool read_json_string(TextCursor& in, std::string_view& text);

// Reads the name of an object's member and the colon after it.
bool read_json_name(TextCursor& in, std::string_view& name);

// Skips a value of any kind. Its nesting counts towards the limit on depth, from the builder's
// top().
bool skip_json_value(MessageBuilder& builder);

// The rest are in json_scalars.cpp.

// Reads a value of the builder's current field.
bool read_json_scalar(MessageBuilder& builder, ParsedScalar& scalar);
// Reads a key of the builder's current map field and the colon after it.
bool read_json_key(MessageBuilder& builder, AnyValue& key);
// Skips a number. Returns false, and records no error, if no number is next.
bool take_json_number(TextCursor& in);

}  // namespace profwire::detail::textual
