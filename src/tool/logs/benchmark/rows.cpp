#include "tool/logs/benchmark/rows.hpp"

#include <algorithm>
#include <cmath>

#include "tool/common/strings.hpp"
#include "tool/logs/lines.hpp"

namespace profwire::tool::logs {
namespace {

// No version prints half as many, and each is tried at every cell of a row.
constexpr std::size_t most_columns = 24;
// Above any count, and any time in milliseconds, so that products of two stay finite.
constexpr double largest_number = 1e15;

Cells split_at_blanks(std::string_view line) {
  constexpr std::string_view blanks = " \t|";
  Cells cells;
  for (std::size_t at = 0; (at = line.find_first_not_of(blanks, at)) != std::string_view::npos;) {
    cells.push_back(line.substr(at, line.find_first_of(blanks, at) - at));
    at += cells.back().size();
  }
  return cells;
}

Cells names_in_brackets(std::string_view header) {
  Cells names;
  while (take_through(header, "[")) names.push_back(take_until(header, ']'));
  return names;
}

std::string column_name(std::string_view printed) {
  std::string name(printed);
  name.erase(std::remove_if(name.begin(), name.end(), [](char c) { return c == ' ' || c == '_'; }),
             name.end());
  return name;
}

// CSV has a tab for each comma of a name. Pasting turns that into spaces, beside the one that
// follows.
std::string with_its_commas(std::string_view name) {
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

}  // namespace

Rounded with_six_digits(double value) {
  return {value, value > 0 ? std::pow(10, std::floor(std::log10(value)) - 5) / 2 : 0};
}

std::optional<OpColumns> OpColumns::of_header(std::string_view line) {
  if (!contains(line, "ode type")) return std::nullopt;
  const std::string lower = in_lower_case(line);
  std::size_t start = lower.rfind("node type");
  if (start == std::string::npos) return std::nullopt;
  OpColumns columns;
  Cells names;
  if (start != 0 && lower[start - 1] == '[') {
    names = names_in_brackets(std::string_view(lower).substr(--start));
  } else if (const std::size_t at = lower.find_first_of(separators, start);
             at != std::string::npos) {
    columns.separator_ = lower[at];
    names = split_cells(std::string_view(lower).substr(start), columns.separator_);
  }
  if (names.size() < 2 || names.size() > most_columns || names.front() != "node type")
    return std::nullopt;
  columns.prefix_ = PrefixPattern(line.substr(0, start));
  columns.has_names_ = names.back() == "name";
  for (std::size_t i = 1; i != names.size() - (columns.has_names_ ? 1 : 0); ++i) {
    columns.numbers_.push_back({column_name(names[i]), contains(names[i], "%")});
  }
  const auto is_average = [](const Column& column) { return column.name == "avgms"; };
  if (std::none_of(columns.numbers_.begin(), columns.numbers_.end(), is_average))
    return std::nullopt;
  return columns;
}

// A type may hold spaces, commas and numbers, so the row is where the header's numbers fit.
std::optional<PrintedOp> OpColumns::read_row(std::string_view line) const {
  line = prefix_.strip(line).value_or(line);
  const Cells cells = separator_ == ' ' ? split_at_blanks(line) : split_cells(line, separator_);
  for (std::size_t first = 1; first + numbers_.size() + (has_names_ ? 1 : 0) <= cells.size();
       ++first) {
    PrintedOp op;
    if (!read_numbers(cells, first, op)) continue;
    op.type = join_cells(cells, 0, first - 1);
    if (!has_names_) return op;
    const std::string_view name = join_cells(cells, first + numbers_.size(), cells.size() - 1);
    op.name = separator_ == ' ' ? std::string(name) : with_its_commas(name);
    return op;
  }
  return std::nullopt;
}

bool OpColumns::read_numbers(const Cells& cells, std::size_t first, PrintedOp& op) const {
  for (std::size_t i = 0; i != numbers_.size(); ++i) {
    if (!read_number(numbers_[i], cells[first + i], op)) return false;
  }
  return true;
}

bool OpColumns::read_number(const Column& column, std::string_view cell, PrintedOp& op) const {
  // A spreadsheet may drop the sign, and with it the scale. Without it, nothing tells an aligned
  // row's numbers from one that ends its type.
  const bool is_percent = column.is_percent && take_suffix(cell, "%");
  if (column.is_percent && !is_percent && separator_ == ' ') return false;
  // A subgraph that took no time has no shares, and memory and the old start column can be
  // negative.
  if (is_percent && ends_with(cell, "nan")) return true;
  const bool is_negative =
      (column.name == "memkb" || column.name == "start") && take_prefix(cell, "-");
  const std::optional<Rounded> number = read_decimal(trimmed(cell), separator_);
  if (!number || number->most() > largest_number) return false;

  if (column.name == "avgms") {
    const Rounded milliseconds = separator_ == ' ' ? *number : with_six_digits(number->value);
    op.average = {1e3 * milliseconds.value, 1e3 * milliseconds.error};
  } else if (column.name == "first") {
    op.first = 1e3 * number->value;
  } else if (is_percent && (column.name == "%" || column.name == "avg%")) {
    op.share = Rounded{number->value / 100, number->error / 100};
  } else if (column.name == "memkb") {
    op.kilobytes = is_negative ? -number->value : number->value;
  } else if (column.name == "timescalled" || column.name == "count") {
    (column.name == "count" ? op.op_count : op.calls) = static_cast<std::uint64_t>(number->value);
    return number->value == std::floor(number->value);
  }
  return true;
}

}  // namespace profwire::tool::logs
