// Says why a binary message does not decode, for the library's explain() and for the tool.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/formats/detail/explain.hpp>

#include "formats/diagnose/wire_stats.hpp"
#include "formats/diagnose/wording.hpp"

namespace profwire::detail::diagnose {

// The next two give a sentence with the offset, the field's path and the cause. `base` is the
// offset of `input` in its file.

// Explains the first error or, if there is none, the first conflict of wire types.
// Pre: `stats` was collected from `input` alone, and is not sound.
std::string explain_fault(Bytes input, const WireStats& stats, const OptionNames& names,
                          std::size_t base = 0);

// Explains the status with which decoding `input` failed. For a missing required field it decodes
// again, and so needs as much stack as decoding does.
std::string explain_status(Bytes input, DecodableType type, Status status,
                           const DecodeOptions& options, const OptionNames& names,
                           std::size_t base = 0);

// Whether the input is invalid, as opposed to refused by a limit or by the system.
inline bool is_invalid_input(Status status) {
  return status.code() == StatusCode::truncated || status.code() == StatusCode::malformed ||
         status.code() == StatusCode::invalid_utf8 || status.code() == StatusCode::too_large;
}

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

// The next three name what happened to a message, such as compression, conversion to text or
// padding, and say how to undo it. They return an empty string if they see no sign in the bytes.

// Looks for every sign. Pre: no candidate fits `input` as it is.
std::string diagnose_damage(Bytes input, const Candidates& candidates, const OptionNames& names);

// Looks only for a length in front of the message. Such a prefix can parse as unknown fields, so
// this is also worth calling when a candidate fits, but does not know every field.
std::string diagnose_length_prefix(Bytes input, const Candidates& candidates,
                                   const OptionNames& names);

// Looks only for what can happen to a whole stream of delimited messages, such as gzip or base64.
std::string diagnose_wrapping(Bytes input);

}  // namespace profwire::detail::diagnose
