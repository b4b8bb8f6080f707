// Parses the numbers that flags take. Each function returns nullopt if the text is not such a
// number, or if the number is too large.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tool/common/options.hpp"

namespace profwire::tool {

// Accepts only decimal digits.
std::optional<std::uint64_t> parse_count(std::string_view text);

// Accepts 4096, 64M or 1.5GiB. K, M, G and T (or KiB and so on) are powers of 1024, while KB, MB,
// GB and TB are powers of 1000.
std::optional<std::uint64_t> parse_size(std::string_view text);

// Accepts 48000000, 48MHz or 32.768kHz. The value must be a whole number of hertz.
std::optional<std::uint64_t> parse_frequency(std::string_view text);

// Accepts 5, 2.5 or 5%.
std::optional<double> parse_percent(std::string_view text);

// Accepts 2.5ms or 48000ticks. The unit is required: ns, us, µs, ms, s or ticks.
std::optional<TimeLimit> parse_time(std::string_view text);

}  // namespace profwire::tool
