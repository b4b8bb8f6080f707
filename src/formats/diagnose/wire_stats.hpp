// Reads encoded bytes against a descriptor, and counts how well they fit it and what is wrong with
// them. Choosing a type and explaining an error both start from these counts. It takes one pass,
// builds no message and does not recurse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire::detail::diagnose {

// The comment on a kind says what WireError::value holds for it.
enum class WireErrorKind : std::uint8_t {
  truncated,
  overruns_message,  // how many bytes past its message the field ends, or 0 if unknown
  field_number_zero,
  bad_wire_type,  // the wire type
  tag_too_long,
  varint_too_long,
  length_too_large,
  incomplete_packed_value,
  invalid_utf8,  // the index of the first invalid byte in the string
  too_deep,      // the limit on depth
  stray_group_end,
  unclosed_group,
};

struct WireError {
  WireErrorKind kind;
  std::size_t offset;  // where the innermost field with the error starts
  std::uint64_t value;
  // How many bytes the input lacks at its end, going by the lengths that were read up to the error.
  std::uint64_t missing_bytes;
};

struct WireStats {
  const MessageDescriptor* type = nullptr;
  std::size_t size = 0;     // of all the input, in bytes
  std::uint32_t depth = 0;  // the deepest nesting; 0 for a message that holds only scalars

  // Each field, at any depth, is counted in one of these four. Fields inside an unknown group are
  // not counted.
  std::size_t known = 0;        // declared, and with nothing odd about it
  std::size_t undeclared = 0;   // not in the schema, as a newer producer might add
  std::size_t conflicting = 0;  // declared, but with another wire type
  std::size_t not_text = 0;     // a string that holds binary data, such as a submessage

  // The size of the `known` fields, each byte counted once. The values in a packed list are left
  // out, since nearly any bytes pass for those.
  std::size_t known_bytes = 0;
  bool has_needless_zero = false;  // a zero or an empty string that proto3 would not have written

  std::optional<std::size_t> first_unknown;  // where the first unknown() field starts
  std::size_t first_conflict = 0;            // and the first `conflicting` one, if there is any
  std::optional<WireError> error;            // the first error
  bool is_malformed = false;                 // there is an error other than `truncated`

  std::size_t unknown() const { return undeclared + conflicting; }
  std::size_t mismatched() const { return unknown() + not_text; }
  bool knows_all() const { return !error && mismatched() == 0; }
  // A newer producer adds fields, but never changes a wire type or breaks the wire format.
  bool is_sound() const { return !error && conflicting == 0; }
};

// Tells a string from a submessage, whose tags and lengths are mostly control characters. A leading
// newline counts as one, since it is the tag of a length-delimited field 1.
bool is_text(Bytes bytes);

// It reads into a truncated submessage as far as the bytes go. After an error it skips the rest of
// the submessage that holds it, and goes on. It finds an error exactly when decode() does, apart
// from errors about memory and required fields.
WireStats wire_stats_of(Bytes input, const MessageDescriptor& type, std::uint32_t max_depth);

// Sums the stats of several messages. Offsets are within the message that they concern.
WireStats wire_stats_of_all(const std::vector<Bytes>& messages, const MessageDescriptor& type,
                            std::uint32_t max_depth);

}  // namespace profwire::detail::diagnose
