#include "tool/common/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <iterator>

namespace profwire::tool {

std::string without_trailing_zeros(std::string number) {
  if (number.find('.') == std::string::npos || number.find('e') != std::string::npos) return number;
  number.erase(number.find_last_not_of('0') + 1);
  if (number.back() == '.') number.pop_back();
  return number;
}

std::string with_commas(double value, int decimals) {
  char digits[40];
  const auto write = [&](std::chars_format format, int precision) {
    return std::string(digits,
                       std::to_chars(digits, std::end(digits), value, format, precision).ptr);
  };
  if (value >= scientific_notation_from) return write(std::chars_format::general, 3);
  std::string text = write(std::chars_format::fixed, decimals);
  for (std::size_t end = std::min(text.find('.'), text.size()); end > 3;) {
    end -= 3;
    text.insert(end, ",");
  }
  return text;
}

std::string with_commas_trimmed(double value, int decimals) {
  return without_trailing_zeros(with_commas(value, decimals));
}

std::string percent(double share) {
  // With one decimal, a tiny share would round to "0.0%", and nearly all to the wider "100.0%".
  if (share > 0 && share < 0.0005) return "<0.1%";
  return with_commas(100 * share, share < 0.9995 ? 1 : 0) + "%";
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return with_commas(static_cast<double>(count)).append(" ").append(noun) + (count == 1 ? "" : "s");
}

std::string exact_number(double value) {
  const double size = std::fabs(value);
  const bool is_plain = size == 0 || (size >= 1e-6 && size < 1e21);
  char digits[48];
  const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {digits, std::to_chars(std::begin(digits), std::end(digits), value, format).ptr};
}

}  // namespace profwire::tool
