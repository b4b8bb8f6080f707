// How much of its tensor arena a TFLite Micro program says that it has used.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace profwire::tool::logs {

// In bytes; the last that the log has.
std::optional<std::uint64_t> find_arena_size(std::string_view text);

}  // namespace profwire::tool::logs
