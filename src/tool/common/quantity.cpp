#include "tool/common/quantity.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

// A decimal number, held exactly, and its unit in lower case. "1.5GiB" is {15, 10, "gib"}.
struct Quantity {
  std::uint64_t digits = 0;
  std::uint64_t divisor = 1;
  std::string unit;

  // Returns the number times `factor`, rounded down, or nullopt on overflow.
  std::optional<std::uint64_t> times(std::uint64_t factor) const {
    if (digits > UINT64_MAX / factor) return {};
    return digits * factor / divisor;
  }
};

std::optional<Quantity> parse_quantity(std::string_view text) {
  std::string number(text.substr(0, text.find_first_not_of("0123456789.")));
  const std::string unit = in_lower_case(text.substr(number.size()));
  const std::size_t point = std::min(number.find('.'), number.size());
  const std::optional<std::uint64_t> digits = parse_count(number.erase(point, 1));
  constexpr std::size_t max_decimals = 18;  // so that the divisor cannot overflow
  if (!digits || number.size() - point > max_decimals) return {};
  Quantity quantity{*digits, 1, unit};
  for (std::size_t i = point; i != number.size(); ++i) quantity.divisor *= 10;
  return quantity;
}

// Takes k, m, g or t off the front of the unit, and returns `step` to the power that it stands for.
std::uint64_t take_multiplier(std::string& unit, std::uint64_t step) {
  const std::size_t power = unit.empty() ? 0 : std::string_view("kmgt").find(unit[0]) + 1;
  unit.erase(0, std::min<std::size_t>(power, 1));
  std::uint64_t factor = 1;
  for (std::size_t i = 0; i != power; ++i) factor *= step;
  return factor;
}

}  // namespace

std::optional<std::uint64_t> parse_count(std::string_view text) {
  const std::optional<std::uint64_t> value = take_decimal(text);
  return text.empty() ? value : std::nullopt;
}

std::optional<std::uint64_t> parse_size(std::string_view text) {
  std::optional<Quantity> quantity = parse_quantity(text);
  if (!quantity) return {};
  std::string& unit = quantity->unit;
  const std::uint64_t factor = take_multiplier(unit, unit.size() == 2 ? 1000 : 1024);
  if (!unit.empty() && unit != "b" && (unit != "ib" || factor == 1)) return {};
  return quantity->times(factor);
}

std::optional<std::uint64_t> parse_frequency(std::string_view text) {
  std::optional<Quantity> quantity = parse_quantity(text);
  if (!quantity) return {};
  const std::uint64_t factor = take_multiplier(quantity->unit, 1000);
  if (!quantity->unit.empty() && quantity->unit != "hz") return {};
  if (quantity->digits * factor % quantity->divisor != 0) return {};
  return quantity->times(factor);
}

std::optional<double> parse_percent(std::string_view text) {
  const std::optional<Quantity> quantity = parse_quantity(text);
  if (!quantity || (!quantity->unit.empty() && quantity->unit != "%")) return {};
  return static_cast<double>(quantity->digits) / static_cast<double>(quantity->divisor);
}

std::optional<TimeLimit> parse_time(std::string_view text) {
  using Scale = std::pair<std::string_view, double>;
  constexpr Scale nanoseconds_in[] = {{"ns", 1}, {"us", 1e3}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  const std::optional<Quantity> quantity = parse_quantity(text);
  if (!quantity) return {};
  const auto digits = static_cast<double>(quantity->digits);
  const auto divisor = static_cast<double>(quantity->divisor);
  std::string_view unit = quantity->unit;
  take_prefix(unit, " ");
  if (unit == "ticks") return TimeLimit{digits / divisor, true};
  for (const auto& [name, nanoseconds] : nanoseconds_in) {
    if (unit == name) return TimeLimit{digits * nanoseconds / (divisor * 1e3), false};
  }
  return {};
}

}  // namespace profwire::tool
