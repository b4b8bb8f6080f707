// The last, optional argument of the text and JSON functions. Set members by name: later releases
// may add more.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/values/optional.hpp>
#include <profwire/wire/format.hpp>

namespace profwire {

// For parse_text and parse_json. The first three mean what they mean in DecodeOptions.
struct ParseOptions {
  std::uint32_t max_depth = default_max_depth;  // a map's entry or a skipped block is a level too
  Optional<std::size_t> max_memory;             // if unset, 64 MiB and 64 times the input
  bool allow_partial = false;
  // Skip fields and enum values that the declarations do not know, and count them in the result.
  bool ignore_unknown = false;
};

// For write_text and to_text. Maps are always in key order, as protoc prints them.
struct TextOptions {
  std::uint32_t max_depth = default_max_depth;
};

// For write_json and to_json.
struct JsonOptions {
  std::uint32_t max_depth = default_max_depth;
  // Write names as they are declared, and not in lowerCamelCase.
  bool proto_names = false;
  // Write maps in key order, and not in their own.
  bool sort_maps = false;
  // Write one line with no spaces, and not an indented line for each value.
  bool compact = false;
};

}  // namespace profwire
