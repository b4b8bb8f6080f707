// The numbers that flags take. Each is unset if the text is anything else, or too large.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tool/common/options.hpp"

namespace profwire::tool {

// Digits alone.
std::optional<std::uint64_t> parse_count(std::string_view text);

// 4096, 64M or 1.5GiB. K, M, G and T are powers of 1024, and KB, MB, GB and TB of 1000.
std::optional<std::uint64_t> parse_size(std::string_view text);

// 48000000, 48MHz or 32.768kHz: a whole number of hertz.
std::optional<std::uint64_t> parse_frequency(std::string_view text);

// 5, 2.5 or 5%.
std::optional<double> parse_percent(std::string_view text);

// 2.5ms or 48000ticks. It needs its unit: ns, us, µs, ms, s or ticks.
std::optional<TimeLimit> parse_time(std::string_view text);

}  // namespace profwire::tool
