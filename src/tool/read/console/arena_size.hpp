// Finds how much of its tensor arena a TFLite Micro program says that it has used. The figure is
// printed in one of three ways:
//
//   [RecordingMicroAllocator] Arena allocation total 13300 bytes
//
//   arena_used_bytes 768
//
//   [[ Table ]]: Arena
//           Arena   Bytes   % Arena
//           Total | 89248 |   100.00
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace profwire::tool {

// Returns the last size in the text, in bytes.
std::optional<std::uint64_t> find_arena_size(std::string_view text);

// Whether the last line would give a size if it had a line end.
bool ends_in_arena_size(std::string_view text);

}  // namespace profwire::tool
