#include "tool/profile/units.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

struct UnitWords {
  std::string_view name, key_suffix, heading, noun;
  std::string_view symbols;  // each stands for `step` times the one before
  double step;
  std::size_t symbol_columns;
};

const UnitWords& words_for(const Unit& unit) {
  static constexpr UnitWords ticks{"time", "ticks", "TICKS", " ticks", "", 1, 0};
  static constexpr UnitWords words[] = {
      {"time", "us", "TIME", "", "ns,µs,ms,s", 1000, 2},
      {"memory", "bytes", "MEMORY", "", "B,KiB,MiB,GiB,TiB", 1024, 3},
      {"params", "params", "PARAMS", " parameters", ",k,M,G,T,P", 1000, 1},
      {"flops", "flops", "FLOPS", " flops", ",k,M,G,T,P", 1000, 1},
  };
  return unit.is_ticks() ? ticks : words[static_cast<std::size_t>(unit.metric)];
}

// Returns the number and the first symbol in which it rounds to less than 1,000, or else the last.
std::pair<std::string, std::string_view> scaled(const Unit& unit, double figure, int digits) {
  if (unit.is_ticks()) return {with_commas_trimmed(figure, figure < 100 ? 1 : 0), ""};
  if (unit.metric == Metric::time && figure == 0) return {"0", "µs"};
  double value = unit.metric == Metric::time ? figure * 1e3 : figure;
  // With three digits, 999.6 does not round to below 1,000.
  const auto rounds_below = [&](int power) {
    return value < std::pow(10, power) - std::pow(10, power - digits) / 2;
  };
  std::string_view rest = words_for(unit).symbols;
  std::string_view symbol = take_until(rest, ',');
  if (rounds_below(3)) return {with_commas_trimmed(value, value < 10 ? 2 : 0), symbol};
  for (; !rest.empty() && !rounds_below(3); value /= words_for(unit).step)
    symbol = take_until(rest, ',');
  int whole_digits = 1;
  while (whole_digits < digits && !rounds_below(whole_digits)) ++whole_digits;
  return {with_commas(value, digits - whole_digits), symbol};
}

// Replaces each time that is given by `change` of it.
template <class Change>
void change_each(std::initializer_list<std::optional<double>*> times, Change change) {
  for (std::optional<double>* const time : times) {
    if (*time) *time = change(**time);
  }
}

// An exact half is rounded up, even if the arithmetic that led to it left it a little short.
double nearest_whole(double time) {
  constexpr double few_last_bits = 1e-15;
  return std::floor(time + time * few_last_bits + 0.5);
}

}  // namespace

std::string_view metric_name(Metric metric) { return words_for({metric}).name; }

std::string Unit::key(std::string_view start) const {
  return std::string(start).append("_").append(words_for(*this).key_suffix);
}

std::string Unit::row_key() const {
  const UnitWords& words = words_for(*this);
  return words.name == words.key_suffix ? std::string(words.name) : key(words.name);
}

std::string Unit::heading() const { return std::string(words_for(*this).heading); }

std::string Unit::cell(double figure) const {
  auto [number, symbol] = scaled(*this, figure, 3);
  const std::size_t columns = words_for(*this).symbol_columns;
  if (columns == 0) return number;
  return number.append(" ").append(symbol).append(columns - std::min(columns, symbol.size()), ' ');
}

std::string Unit::bare_phrase(double figure, int digits) const {
  const auto [number, symbol] = scaled(*this, figure, digits);
  return without_trailing_zeros(number).append(symbol.empty() ? "" : " ").append(symbol);
}

std::string Unit::phrase(double figure, int digits) const {
  std::string text = bare_phrase(figure, digits);
  return text.append(is_ticks() && text == "1" ? " tick" : words_for(*this).noun);
}

void convert_to_microseconds(Profile& profile) {
  if (!profile.in_ticks || profile.tick_hz == 0) return;
  profile.in_ticks = false;
  const auto convert = [&](double ticks) { return ticks_to_microseconds(ticks, profile.tick_hz); };
  for (Section& section : profile.sections) {
    for (Row& row : section.rows) {
      row.figures[Metric::time] = convert(row.figures[Metric::time]);
      auto& [min, max, first, last] = row.call_times;
      change_each({&row.stddev, &min, &max, &first, &last, &row.max_per_run}, convert);
    }
    if (section.slowest_run) section.slowest_run->time = convert(section.slowest_run->time);
  }
  for (Measurement& each : profile.measurements) {
    each.total[Metric::time] = convert(each.total[Metric::time]);
  }
  if (auto& whole = profile.whole_run) {
    whole->mean = convert(whole->mean);
    change_each({&whole->min, &whole->max, &whole->between_ops}, convert);
  }
}

void round_to_microseconds(Profile& profile) {
  profile.has_whole_microseconds = true;
  for (Section& section : profile.sections) {
    const double runs = profile.runs_of(section);
    // A table's rows are shares of its total, so each passes on to the next what rounding leaves.
    double left = 0;
    for (Row& row : section.rows) {
      const double exact = row.figures[Metric::time] * runs + left;
      const double whole = nearest_whole(std::max(exact, 0.0));
      if (profile.timed_by == TimedBy::benchmark_model) left = exact - whole;
      row.figures[Metric::time] = whole / runs;
      auto& [min, max, first, last] = row.call_times;
      change_each({&min, &max, &first, &last}, nearest_whole);
    }
  }
}

}  // namespace profwire::tool
