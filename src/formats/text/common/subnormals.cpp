#include "formats/text/common/subnormals.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string_view>

namespace profwire::detail::textual {
namespace {

// A subnormal is its bits, read as an integer, times the smallest subnormal. So its digits come
// from one long multiplication. The smallest subnormal is given to 64 digits, far more than could
// affect how the product's 17th digit rounds.
struct LeastSubnormal {
  std::string_view digits;
  int exponent;
};

constexpr LeastSubnormal least_float{
    "1401298464324817070923729583289916131280261941876515771757068283", -45};
constexpr LeastSubnormal least_double{
    "4940656458412465441765687928682213723650598026143247644255856825", -324};

}  // namespace

SubnormalDigits::SubnormalDigits(FieldType type, std::uint64_t bits) {
  const LeastSubnormal least = type == FieldType::float32 ? least_float : least_double;
  digits_ = least.digits;
  std::uint64_t carry = 0;
  for (auto digit = digits_.rbegin(); digit != digits_.rend(); ++digit) {
    carry += static_cast<std::uint64_t>(*digit - '0') * bits;
    *digit = static_cast<char>('0' + carry % 10);
    carry /= 10;
  }
  if (carry != 0) digits_.insert(0, std::to_string(carry));
  exponent_ = least.exponent + static_cast<int>(digits_.size() - least.digits.size());
}

char* SubnormalDigits::write(char* to, int count) const {
  auto size = static_cast<std::size_t>(count);
  // There are no ties to break, since the exact digits of a subnormal go on far beyond the 17th.
  const bool rounds_up = digits_[size] >= '5';
  // Nines that round up become zeros, and zeros at the end are left out.
  while (size != 0 && digits_[size - 1] == (rounds_up ? '9' : '0')) --size;

  char* end = to + 1;
  if (size == 0) {
    *to = '1';
  } else {
    *to = digits_[0];
    if (size > 1) *end++ = '.';
    end = std::copy_n(digits_.data() + 1, size - 1, end);
    if (rounds_up) ++end[-1];
  }
  *end++ = 'e';
  return std::to_chars(end, end + sizeof "-324", size == 0 ? exponent_ + 1 : exponent_).ptr;
}

}  // namespace profwire::detail::textual
