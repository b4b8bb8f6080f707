// One pass over encoded bytes beside a descriptor: how well they fit, and what is wrong with them.
// It builds no message and does not recurse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire::detail::diagnose {

// Where a comment names a value, Fault::value holds it.
enum class WireErrorKind : std::uint8_t {
  truncated,
  overruns_message,  // the bytes by which it does, or 0 if that is not known
  field_number_zero,
  bad_wire_type,  // the wire type
  tag_too_long,
  varint_too_long,
  length_too_large,
  incomplete_packed_value,
  invalid_utf8,  // the index in the string
  too_deep,      // the limit
  stray_group_end,
  unclosed_group,
};

struct WireError {
  WireErrorKind kind;
  std::size_t offset;  // of the innermost field that has the flaw
  std::uint64_t value;
  std::uint64_t missing_bytes;  // from the input's end, by the lengths that were read before it
};

struct WireStats {
  const MessageDescriptor* type = nullptr;
  std::size_t size = 0;
  std::uint32_t depth = 0;

  // Fields at all depths, each counted under one of these four.
  std::size_t known = 0;
  std::size_t undeclared = 0;   // as a newer producer would add
  std::size_t conflicting = 0;  // declared with another wire type, which no new version does
  std::size_t suspicious = 0;   // a string that is not text, or a singular field that comes again
  std::size_t mismatched_bytes = 0;  // in the fields that are not known

  std::optional<std::size_t> first_unknown;  // the offset of one undeclared or conflicting
  std::optional<WireError> error;            // the first
  std::size_t error_count = 0;               // not counting a cut-off end

  bool abandoned = false;

  std::size_t unknown() const { return undeclared + conflicting; }
  std::size_t mismatched() const { return unknown() + suspicious; }
};

enum class StopPolicy : std::uint8_t { at_end, when_hopeless };

// Adds one message to a survey whose `type` is set. It follows a field that is cut off as far as
// the bytes go, and after a fault it goes on behind the submessage that holds it. If nothing was
// abandoned, it finds a fault exactly when decode does, memory and required fields aside.
void add_wire_stats(Bytes input, WireStats& stats, std::uint32_t max_depth, StopPolicy stop);

inline WireStats wire_stats_of(Bytes input, const MessageDescriptor& type,
                               std::uint32_t max_depth) {
  WireStats stats;
  stats.type = &type;
  add_wire_stats(input, stats, max_depth, StopPolicy::at_end);
  return stats;
}

}  // namespace profwire::detail::diagnose
