// Reads an event's time, and finds the column that holds it.
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "formats/common/characters.hpp"
#include "formats/common/phrases.hpp"
#include "tool/read/micro/forms.hpp"

namespace profwire::tool::micro {
namespace {

// The names of each unit and its nanoseconds, in order of preference. A real time needs no tick
// rate, so it is preferred to cycles, unless it is as coarse as milliseconds.
constexpr std::pair<std::string_view, std::uint32_t> time_units[] = {
    {"ticks tick", 0},
    {"ns nsec nsecs nseconds nanoseconds", 1},
    {"us µs μs usec usecs useconds micros microseconds", 1'000},
    {"cycles cycle", 0},
    {"ms msec msecs mseconds millis milliseconds", 1'000'000},
};

bool has_a_word_of(std::string_view name, std::string_view words) {
  while (!name.empty()) {
    const std::size_t size = std::min(name.find_first_of(" _-.()[],%"), name.size());
    if (is_one_of(name.substr(0, size), words)) return true;
    name.remove_prefix(std::min(size + 1, name.size()));
  }
  return false;
}

// Whether the column names a unit but holds no duration: "ticks %", "ticks/mac", "start ticks".
bool is_derived(std::string_view name) {
  return name.find_first_of("%/") != std::string_view::npos ||
         has_a_word_of(name, "percent percentage start begin end stop cum cumulative mac macs");
}

// Turns "12,340" or "12 340" into "12340". In a column of whole numbers (`is_whole`), even the
// decimal mark is taken to separate thousands, so "1.200" is 1200. The exception is "12.000", which
// a spreadsheet may have made of 12. Any other cell is returned unchanged.
std::string without_thousands_marks(std::string_view cell, char decimal_mark, bool is_whole) {
  const std::size_t first_size = longest_prefix(cell, detail::is_digit).size();
  for (const std::string_view mark : {",", ".", " ", "'", "\u2019", "\u202F"}) {
    std::string_view rest = cell.substr(first_size);
    if (first_size == 0 || first_size > 3 || !starts_with(rest, mark)) continue;
    if (mark.front() == decimal_mark && (!is_whole || rest.substr(1) == "000")) break;
    std::string digits(cell.substr(0, first_size));
    while (take_prefix(rest, mark)) {
      const std::string_view group = take_while(rest, detail::is_digit);
      if (group.size() != 3) return std::string(cell);
      digits += group;
    }
    return digits.append(rest);
  }
  return std::string(cell);
}

}  // namespace

bool TimeColumn::read(std::string_view cell, char separator, Event& event) const {
  const std::string plain =
      without_thousands_marks(cell, separator == ';' ? ',' : '.', nanoseconds == 0);
  if (nanoseconds == 0) {
    std::string_view rest = plain;
    return take_ticks(rest, event) && (rest.empty() || is_one_of(rest, ".0 .00 ,0 ,00"));
  }
  // A vendor's microseconds come from the same 32-bit counter, so all ones means the same there.
  event.never_ended = plain == "4294967295" || plain == "-1";
  if (event.never_ended) return true;
  constexpr double longest_event = 1e13;  // in nanoseconds: nearly three hours
  const std::optional<double> number = read_decimal(plain, separator);
  if (!number || *number * nanoseconds > longest_event) return false;
  event.time = static_cast<std::uint64_t>(std::llround(*number * nanoseconds));
  return true;
}

std::optional<TimeColumn> find_time_column(const RowCells& names, std::size_t first) {
  for (const auto& [words, nanoseconds] : time_units) {
    // "Ticks" comes before "Op ticks", and that before "Total ticks", which may be a running sum.
    std::vector<std::size_t> by_rank[3];
    for (std::size_t i = first; i < names.size(); ++i) {
      if (!has_a_word_of(names[i], words) || is_derived(names[i])) continue;
      const std::size_t rank_of_phrase = has_a_word_of(names[i], "total") ? 2 : 1;
      by_rank[is_one_of(names[i], words) ? 0 : rank_of_phrase].push_back(i - first);
    }
    for (const std::vector<std::size_t>& columns : by_rank) {
      if (columns.size() > 1) return std::nullopt;
      if (columns.size() == 1) return TimeColumn{columns.front(), nanoseconds};
    }
  }
  return std::nullopt;
}

// Some builds print ticks above 2^31 as negative numbers.
bool take_ticks(std::string_view& text, Event& event) {
  const bool negative = take_prefix(text, "-");
  const auto value = take_decimal(text);
  if (!value || *value > (negative ? 0x80000000U : UINT32_MAX)) return false;
  const auto ticks = static_cast<std::uint32_t>(negative ? 0 - *value : *value);
  event.never_ended = ticks == UINT32_MAX;
  event.time = event.never_ended ? 0 : ticks;
  return true;
}

std::string damaged_line(const Lines& lines) {
  // A small printf leaves the letters of a format that it lacks.
  const bool has_a_format = has_a_word_of(lines.text(), "u d lu ld llu lld");
  return log_line(lines.number()) + " is damaged, cut off, or not as the profiler prints it: " +
         detail::quoted_excerpt(lines.text()) +
         (has_a_format ? "; if the device's printf lacks that format, link a full one" : "");
}

}  // namespace profwire::tool::micro
