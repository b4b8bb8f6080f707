// Reads encoded bytes against a descriptor, and counts how well they fit it and what is wrong with
// them. Guessing a type and explaining an error both start from these counts. It takes one pass,
// builds no message and does not recurse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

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
  std::size_t suspicious = 0;   // a string that is not text, or a singular field that repeats

  std::size_t mismatched_bytes = 0;  // the size of the fields that are not `known`

  std::optional<std::size_t> first_unknown;  // where the first unknown() field starts
  std::optional<WireError> error;            // the first error
  std::size_t error_count = 0;               // all errors except `truncated`

  bool abandoned = false;  // reading stopped early, by StopPolicy::when_hopeless

  std::size_t unknown() const { return undeclared + conflicting; }
  std::size_t mismatched() const { return unknown() + suspicious; }
};

// Whether to read all the input, or to give up once threshold::is_hopeless() holds.
enum class StopPolicy : std::uint8_t { at_end, when_hopeless };

// Adds the counts of one message to `stats`, whose `type` must be set. It reads into a truncated
// submessage as far as the bytes go. After an error it skips the rest of the submessage that holds
// it, and goes on. Unless it gives up early, it finds an error exactly when decode() does, apart
// from errors about memory and required fields.
void add_wire_stats(Bytes input, WireStats& stats, std::uint32_t max_depth, StopPolicy stop);

inline WireStats wire_stats_of(Bytes input, const MessageDescriptor& type,
                               std::uint32_t max_depth) {
  WireStats stats;
  stats.type = &type;
  add_wire_stats(input, stats, max_depth, StopPolicy::at_end);
  return stats;
}

}  // namespace profwire::detail::diagnose
