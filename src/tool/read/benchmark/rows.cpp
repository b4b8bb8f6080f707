// Reads the header and the rows of one of benchmark_model's tables.
#include <algorithm>
#include <cmath>

#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/benchmark/printed.hpp"

namespace profwire::tool::benchmark {
namespace {

// No version prints half as many columns, or a number half as long. The limits bound the work,
// since read_row() may try every column once for every cell.
constexpr std::size_t most_columns = 24;
constexpr std::size_t longest_number = 64;

RowCells split_at_blanks(std::string_view line) {
  constexpr std::string_view blanks = " \t|";
  RowCells cells;
  for (std::size_t at = 0; (at = line.find_first_not_of(blanks, at)) != std::string_view::npos;) {
    cells.push_back(line.substr(at, line.find_first_of(blanks, at) - at));
    at += cells.back().size();
  }
  return cells;
}

// benchmark_model's CSV has a tab in place of each comma in a name, so "[a, b]" is printed as "[a\t
// b]". If pasting has turned the tab into spaces, two or more blanks stand for ", ".
std::string restore_commas(std::string_view name) {
  std::string restored;
  while (!name.empty()) {
    const std::size_t blanks = std::min(name.find_first_not_of(" \t"), name.size());
    if (name.front() == '\t' || blanks < 2) {
      restored += name.front() == '\t' ? ',' : name.front();
      name.remove_prefix(1);
    } else {
      restored += ", ";
      name.remove_prefix(blanks);
    }
  }
  return restored;
}

// Stores the cell in `row`. Returns false if the column should hold a number and the cell does not.
bool store_cell(std::string_view column, std::string_view cell, char separator, PrintedRow& row) {
  if (!is_one_of(column, "start first avgms % avg% cdf% memkb timescalled count")) return true;
  if (cell.size() > longest_number) return false;
  // A spreadsheet may drop the percent sign, and the scale is then unknown, so the share is not
  // used. An aligned row must have the sign, as nothing else tells its numbers from one that ends
  // its type.
  const bool is_percent = ends_with(column, "%") && take_suffix(cell, "%");
  if (ends_with(column, "%") && !is_percent && separator == ' ') return false;
  // The shares of a subgraph that took no time are printed as `nan%`.
  if (is_percent && ends_with(cell, "nan")) return true;
  const bool is_negative = (column == "memkb" || column == "start") && take_prefix(cell, "-");
  cell = trimmed(cell);
  const std::optional<double> number = read_figure(cell, separator);
  if (!number) return false;

  if (column == "avgms") {
    row.average = 1e3 * *number;
  } else if (column == "first") {
    row.first = std::round(1e3 * *number);
  } else if (is_percent && column != "cdf%") {
    const std::size_t decimals = cell.size() - std::min(cell.find_first_of(".,"), cell.size() - 1);
    row.share = *number / 100;
    row.share_rounding = 0.05 / std::pow(10, static_cast<double>(decimals));
  } else if (column == "memkb") {
    row.kilobytes = std::round(is_negative ? -*number : *number);
  } else if (column == "timescalled" || column == "count") {
    (column == "count" ? row.op_count : row.calls) = *number;
    return *number == std::floor(*number) && row.op_count != 0;
  }
  return true;
}

}  // namespace

std::optional<double> read_figure(std::string_view cell, char separator) {
  constexpr double largest = 1e15;
  const std::optional<double> number = read_decimal(cell, separator);
  return number && *number <= largest ? number : std::nullopt;
}

std::optional<Columns> read_header(std::string_view line) {
  if (!contains(line, "vg") && !contains(line, "VG")) return std::nullopt;  // spares the copy
  const std::string lower = in_lower_case(line);
  std::size_t start = lower.rfind("node type");
  if (start == std::string::npos) return std::nullopt;
  Columns columns;
  RowCells names;
  if (start != 0 && lower[start - 1] == '[') {
    std::string_view rest = std::string_view(lower).substr(--start);
    while (take_through(rest, "[")) names.push_back(take_until(rest, ']'));
  } else {
    // The type is the first column unless a spreadsheet moved it, and then the line has no prefix.
    if (lower.find("avg") < start) start = 0;
    const std::size_t at = lower.find_first_of(separators, start);
    if (at == std::string::npos) return std::nullopt;
    columns.separator = lower[at];
    names = split_cells(std::string_view(lower).substr(start), columns.separator);
  }
  if (names.size() > most_columns) return std::nullopt;
  columns.prefix = PrefixPattern(line.substr(0, start));
  for (const std::string_view name : names) {
    erase_where(columns.names.emplace_back(name), [](char c) { return c == ' ' || c == '_'; });
  }
  if (!columns.position_of("nodetype") || !columns.position_of("avgms")) return std::nullopt;
  return columns;
}

std::optional<std::size_t> Columns::position_of(std::string_view name) const {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

// A type may hold spaces, commas and numbers, as `Convolution (NHWC, F32) IGEMM` does. So it is
// given one extra cell after another, until all columns of numbers can be read.
std::optional<PrintedRow> read_row(std::string_view line, const Columns& columns) {
  const char separator = columns.separator;
  const std::vector<std::string>& names = columns.names;
  if (names.empty()) return std::nullopt;
  const RowCells cells = separator == ' ' ? split_at_blanks(line) : split_cells(line, separator);
  const std::size_t type = *columns.position_of("nodetype");
  const std::optional<std::size_t> name = columns.position_of("name");
  for (std::size_t extra = 0; std::max(type, name.value_or(0)) + extra < cells.size(); ++extra) {
    const auto cell_of = [&](std::size_t column) { return column + (column > type ? extra : 0); };
    PrintedRow row;
    bool fits = true;
    for (std::size_t i = 0; fits && i != names.size(); ++i) {
      const std::size_t at = cell_of(i);
      fits = store_cell(names[i], at < cells.size() ? cells[at] : "", separator, row);
    }
    if (!fits) continue;
    row.type = join_cells(cells, type, type + extra);
    if (!name) return row;
    const std::size_t name_end = *name + 1 == names.size() ? cells.size() - 1 : cell_of(*name);
    const std::string_view text = join_cells(cells, cell_of(*name), name_end);
    row.name = separator == ' ' ? std::string(text) : restore_commas(text);
    return row;
  }
  return std::nullopt;
}

// A row of LiteRT 2's Delegate Statistics has a type, its calls, and their mean, least, greatest
// and total time.
std::optional<PrintedRow> read_delegated_type(std::string_view line) {
  const RowCells cells = split_at_blanks(line);
  constexpr std::size_t numbers = 5;
  if (cells.size() <= numbers) return std::nullopt;
  const std::size_t at = cells.size() - numbers;
  const auto calls = read_figure(cells[at]);
  const auto mean = read_figure(cells[at + 1]);
  const auto total = read_figure(cells.back());
  constexpr double last_digit = 0.01;
  if (!calls || !mean || !total || *calls < 1 || std::fabs(*total / *calls - *mean) > last_digit) {
    return std::nullopt;
  }
  PrintedRow row{std::string(join_cells(cells, 0, at - 1)), "", *total / *calls};
  row.calls = *calls;
  return row;
}

}  // namespace profwire::tool::benchmark
