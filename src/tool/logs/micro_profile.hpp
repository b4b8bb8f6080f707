// From TFLite Micro's tables to the profile that a recorder would have made of the same events.
#pragma once

#include <cstdint>
#include <optional>

#include "tool/logs/capture.hpp"
#include "tool/logs/micro_tables.hpp"

namespace profwire::tool::logs {

// Of all the runs, or of the one with this number. The payload holds ticks.
Capture read_tables(MicroTables tables, std::optional<std::uint64_t> wanted);

}  // namespace profwire::tool::logs
