#include "tool/profile/units.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <initializer_list>

#include "tool/common/numbers.hpp"

namespace profwire::tool {
namespace {

struct UnitWords {
  std::string_view row_key, total_key, key_suffix, heading, noun;
  std::size_t symbol_columns;
};

const UnitWords& words_for(const Unit& unit) {
  static constexpr UnitWords ticks{"time_ticks", "total_ticks", "ticks", "TICKS", " ticks", 0};
  static constexpr PerMetric<UnitWords> words{{
      {"time_us", "total_us", "us", "TIME", "", 2},
      {"memory_bytes", "total_bytes", "bytes", "MEMORY", "", 3},
      {"params", "total_params", "params", "PARAMS", " parameters", 1},
      {"flops", "total_flops", "flops", "FLOPS", " flops", 1},
  }};
  return unit.is_ticks() ? ticks : words.values[static_cast<std::size_t>(unit.metric)];
}

struct ScaledFigure {
  std::string number;
  std::string_view symbol;
};

// Chooses the first symbol in which the value rounds to less than 1,000, or else the last. `value`
// is in the unit of the first symbol, and each later unit is `step` times the one before.
ScaledFigure scale_up(double value, double step, std::initializer_list<std::string_view> symbols,
                      int digits) {
  // Whether `number` is still below 10^power when rounded to `digits` significant digits. With
  // three digits, 999.6 is not below 1,000.
  const auto rounds_below = [digits](double number, int power) {
    return number < std::pow(10, power) - std::pow(10, power - digits) / 2;
  };
  const auto* symbol = symbols.begin();
  for (; symbol + 1 != symbols.end() && !rounds_below(value, 3); ++symbol) value /= step;
  if (symbol == symbols.begin()) return {with_commas_trimmed(value, value < 10 ? 2 : 0), *symbol};
  int whole_digits = 1;
  while (whole_digits < digits && !rounds_below(value, whole_digits)) ++whole_digits;
  return {with_commas(value, digits - whole_digits), *symbol};
}

ScaledFigure scale_figure(const Unit& unit, double figure, int digits) {
  if (unit.is_ticks()) return {with_commas_trimmed(figure, figure < 100 ? 1 : 0), ""};
  switch (unit.metric) {
    case Metric::time:
      if (figure == 0) return {"0", "µs"};
      return scale_up(figure * 1e3, 1000, {"ns", "µs", "ms", "s"}, digits);
    case Metric::memory: return scale_up(figure, 1024, {"B", "KiB", "MiB", "GiB", "TiB"}, digits);
    case Metric::params:
    case Metric::flops: break;
  }
  return scale_up(figure, 1000, {"", "k", "M", "G", "T", "P"}, digits);
}

}  // namespace

std::string_view metric_name(Metric metric) {
  return PerMetric<std::string_view>{{"time", "memory", "params", "flops"}}[metric];
}

std::string_view grouping_name(Grouping by) {
  return by == Grouping::op ? "op" : (by == Grouping::type ? "type" : "scope");
}

std::string_view Unit::row_key() const { return words_for(*this).row_key; }
std::string_view Unit::total_key() const { return words_for(*this).total_key; }
std::string_view Unit::key_suffix() const { return words_for(*this).key_suffix; }
std::string_view Unit::heading() const { return words_for(*this).heading; }

std::string Unit::cell(double figure) const {
  ScaledFigure scaled = scale_figure(*this, figure, 3);
  const std::size_t columns = words_for(*this).symbol_columns;
  if (columns == 0) return scaled.number;
  const std::size_t padding = columns - std::min(columns, scaled.symbol.size());
  return scaled.number.append(" ").append(scaled.symbol).append(padding, ' ');
}

std::string Unit::bare_phrase(double figure, int digits) const {
  const ScaledFigure scaled = scale_figure(*this, figure, digits);
  std::string text = without_trailing_zeros(scaled.number);
  if (!scaled.symbol.empty()) text.append(" ").append(scaled.symbol);
  return text;
}

std::string Unit::phrase(double figure, int digits) const {
  std::string text = bare_phrase(figure, digits);
  return text.append(is_ticks() && text == "1" ? " tick" : words_for(*this).noun);
}

std::string Unit::in_full(double figure) const {
  if (is_ticks() || figure < 1000 || figure >= scientific_notation_from) return {};
  const char* const symbol = PerMetric<const char*>{{" µs", " B", "", ""}}[metric];
  return with_commas_trimmed(figure, 2) + symbol;
}

}  // namespace profwire::tool
