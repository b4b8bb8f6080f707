// Names what happened to a binary message that does not decode, such as compression, conversion to
// text or padding, and says how to undo it. Each kind is told by a sign in the bytes as they are.
// The functions return a sentence for the user, or an empty string if they see no sign.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/diagnose/wire_stats.hpp"
#include "formats/diagnose/wording.hpp"

namespace profwire::detail::diagnose {

inline std::string_view characters_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Messages that each follow their length as a varint.
struct DelimitedStream {
  std::vector<Bytes> messages;  // the last may be only the part of one that is there
  std::size_t end = 0;          // of the last whole message
  // What follows `end` lacks at least this many bytes. If none, its length is malformed.
  std::uint64_t missing_bytes = 0;
};
DelimitedStream split_delimited(Bytes input, std::size_t max_messages = SIZE_MAX);

// Whether the start of `text` has no control characters other than white space and the escape of a
// console's colours. This works for UTF-8 and for any 8-bit encoding.
bool starts_as_text(std::string_view text);

// Looks for every sign. Pre: no candidate fits `input` as it is.
std::string diagnose_damage(Bytes input, const Candidates& candidates, const OptionNames& names);

// Looks only for a length in front of the message. Such a prefix can parse as unknown fields, so
// this is also worth calling when a candidate fits, but does not know every field.
std::string diagnose_length_prefix(Bytes input, const Candidates& candidates,
                                   const OptionNames& names);

// Looks only for what can happen to a whole stream of delimited messages, such as gzip or base64.
std::string diagnose_wrapping(Bytes input);

}  // namespace profwire::detail::diagnose
