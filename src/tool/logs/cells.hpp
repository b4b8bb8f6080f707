// The cells of a row of CSV, as a program printed it or as a spreadsheet saved it again.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace profwire::tool::logs {

// What may stand between cells.
inline constexpr std::string_view separators = ",;\t|";

// They point into the line.
using Cells = std::vector<std::string_view>;

// Each without its padding and quotes, and without the empty ones at the end.
Cells split_cells(std::string_view line, char separator);

// The text from one cell through another, for what was printed with a separator in it.
std::string_view join_cells(const Cells& cells, std::size_t first, std::size_t last);

// A number as it was printed, and how far the true one may be from that.
struct PrintedNumber {
  double value = 0;
  double error = 0;

  double least() const { return value - error; }
  double most() const { return value + error; }
};

// Finite and with no sign. The error is half of its last digit. A semicolon as the separator means
// a locale whose decimal mark may be a comma.
std::optional<PrintedNumber> read_decimal(std::string_view cell, char separator);

}  // namespace profwire::tool::logs
