// JSON below the level of a message. Each function starts at a token, and leaves the input at the
// next one.
#pragma once

#include <string_view>

#include "formats/text/parse/builder.hpp"

namespace profwire::detail::textual {

inline void skip_json_space(Input& in) {
  const char* at = in.at;
  while (at != in.end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
    at = *at == '\n' ? skip_blanks(at + 1, in.end) : at + 1;
  }
  in.at = at;
}

// These two return false, with no fault, if another token is next.
inline bool take_json_symbol(Input& in, char symbol) {
  if (!in.take(symbol)) return false;
  skip_json_space(in);
  return true;
}
bool take_json_word(Input& in, std::string_view word);

// `text` is valid until the next string is read. Pre: in.peek() == '"'.
bool read_json_string(Input& in, std::string_view& text);

// The name of an object's member, with its colon.
bool read_json_name(Input& in, std::string_view& name);

// Steps over a value of any kind, one level below the builder's top() if it is an object.
bool skip_json_value(Builder& builder);

// The rest are in json_scalars.cpp.

// A value of the builder's field.
bool read_json_scalar(Builder& builder, Scalar& scalar);
// A key of the builder's map, with its colon.
bool read_json_key(Builder& builder, AnyValue& key);
// False, with no fault, if no number is next.
bool take_json_number(Input& in);

}  // namespace profwire::detail::textual
