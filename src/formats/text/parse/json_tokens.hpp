// JSON below the level of a message. Each function starts at a token, and leaves the input at the
// next one.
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

// These two return false, with no fault, if another token is next.
inline bool take_json_symbol(TextCursor& in, char symbol) {
  if (!in.take(symbol)) return false;
  skip_json_space(in);
  return true;
}
bool take_json_word(TextCursor& in, std::string_view word);

// `text` is valid until the next string is read. Pre: in.peek() == '"'.
bool read_json_string(TextCursor& in, std::string_view& text);

// The name of an object's member, with its colon.
bool read_json_name(TextCursor& in, std::string_view& name);

// Steps over a value of any kind, one level below the builder's top() if it is an object.
bool skip_json_value(MessageBuilder& builder);

// The rest are in json_scalars.cpp.

// A value of the builder's field.
bool read_json_scalar(MessageBuilder& builder, ParsedScalar& scalar);
// A key of the builder's map, with its colon.
bool read_json_key(MessageBuilder& builder, AnyValue& key);
// False, with no fault, if no number is next.
bool take_json_number(TextCursor& in);

}  // namespace profwire::detail::textual
