// Formats numbers that have no unit.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace profwire::tool {

// A number this large has too many digits to read, so tables show it with an exponent.
inline constexpr double scientific_notation_from = 1e13;

// Returns text such as "1,204", or "1.2e+19" for a very large value.
// Pre: `value` is not negative.
std::string with_commas(double value, int decimals = 0);
// This is with_commas() without trailing zeros in the decimals.
std::string with_commas_trimmed(double value, int decimals);
// Turns 0.125 into "12.5%".
std::string percent(double share);
// Returns text such as "1 op" or "1,204 ops".
std::string counted(std::uint64_t count, std::string_view noun);

inline double share_of(double part, double whole) { return whole > 0 ? part / whole : 0; }

// Returns the fewest digits that parse back to the same double. As in JavaScript, only very large
// and very small values get an exponent.
std::string exact_number(double value);

// Turns "1.50" into "1.5", and "2.0" into "2".
std::string without_trailing_zeros(std::string number);

}  // namespace profwire::tool
