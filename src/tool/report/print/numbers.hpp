// Numbers with no unit, as reports write them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace profwire::tool::report {

// From here on, digits are too many to read.
inline constexpr double scientific_notation_from = 1e13;

// "1,204", or "1.2e+19" from largest_in_digits on.
std::string with_commas(double value, int decimals = 0);
// The same without trailing zeros.
std::string with_commas_trimmed(double value, int decimals);
// 0.125 is "12.5%".
std::string percent(double share);
// "1 op", "1,204 ops".
std::string counted(std::uint64_t count, std::string_view noun);

inline double share_of(double part, double whole) { return whole > 0 ? part / whole : 0; }

// The shortest that reads back the same.
std::string exact_number(double value);

// "1.50" is "1.5", and "2.0" is "2".
std::string without_trailing_zeros(std::string number);

}  // namespace profwire::tool::report
