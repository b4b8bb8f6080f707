// Reads encoded bytes against a descriptor, and counts how well they fit it and what is wrong with
// them. Choosing a type and explaining an error both start from these counts. It takes one pass,
// builds no message and does not recurse.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <profwire/fields/detail/descriptor.hpp>
#include <profwire/wire/bytes.hpp>
#include <profwire/wire/status_code.hpp>

namespace profwire::detail::diagnose {

// One or two fields can match a type by chance.
inline constexpr std::size_t fields_beyond_chance = 3;

struct WireError {
  StatusCode code;
  std::size_t offset;           // where the innermost field with the error starts
  std::string cause;            // empty for truncated and too_deep, which the caller words
  std::uint64_t missing_bytes;  // at the input's end, going by the lengths up to the error
};

struct WireStats {
  const MessageDescriptor* type = nullptr;
  std::size_t size = 0;     // of all the input, in bytes
  std::uint32_t depth = 0;  // the deepest nesting; 0 for a message that holds only scalars

  // Each field at any depth, unless it is inside an unknown group, is counted in one of these four.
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
  // Whether the bytes are of this type, if perhaps damaged or from a newer producer: it knows most
  // of them, or it knows a few fields for each that it does not.
  bool is_evident() const {
    return known_bytes > size / 2 ||
           known >= fields_beyond_chance * std::max<std::size_t>(mismatched(), 1);
  }
  bool fits() const { return is_sound() && is_evident(); }
};

// Sums the stats of the messages. Offsets are within the message that they concern. It reads into a
// truncated submessage as far as the bytes go, and after an error it goes on behind the submessage
// that holds it. It finds an error exactly when decode() does, but for memory and required fields.
WireStats wire_stats_of(const std::vector<Bytes>& messages, const MessageDescriptor& type,
                        std::uint32_t max_depth);

using Candidates = std::vector<const MessageDescriptor*>;

// That bytes parse as a type says little: a string accepts any submessage, and anything else passes
// as an unknown field. So the best type is the one that knows the most bytes. Among equals, a sound
// reading is preferred, and then one with no needless zero. Returns the stats of all that are best,
// in the order of `candidates`. Pre: there is a candidate.
std::vector<WireStats> best_readings(const std::vector<Bytes>& messages,
                                     const Candidates& candidates, std::uint32_t max_depth);

// Returns the path of the field that starts at `offset`, or as much of the path as damaged bytes
// allow. An unknown field is shown by its number: stats[0].(field 99).
std::string path_at(Bytes input, const MessageDescriptor& type, std::size_t offset);

// Returns the size of the whole top-level fields that the input starts with.
std::size_t end_of_whole_fields(Bytes input);

// Tells a string from a submessage, whose tags and lengths are mostly control characters. A leading
// newline counts as one, since it is the tag of a length-delimited field 1.
bool is_text(Bytes bytes);

}  // namespace profwire::detail::diagnose
