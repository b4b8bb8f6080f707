// Splits a row of CSV into cells and reads their numbers. The row may be as a program printed it,
// or as a spreadsheet saved it again.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace profwire::tool {

// The characters that may separate cells.
inline constexpr std::string_view separators = ",;\t|";

// The views point into the line that was split.
using RowCells = std::vector<std::string_view>;

// Returns the cells without their padding and quotes. Empty cells at the end are dropped.
RowCells split_cells(std::string_view line, char separator);

// Returns the line's text from cell `first` through cell `last`, for a value that was printed with
// a separator in it.
std::string_view join_cells(const RowCells& cells, std::size_t first, std::size_t last);

// A number as it was printed, and how far the true value may be from it: 0.487 is ± 0.0005.
struct PrintedNumber {
  double value = 0;
  double error = 0;

  double least() const { return value - error; }
  double most() const { return value + error; }
};

// Reads a cell that is exactly one finite number with no sign. Its error is half a unit of its last
// digit. If the separator is a semicolon, the decimal mark may be a comma.
std::optional<PrintedNumber> read_decimal(std::string_view cell, char separator);

}  // namespace profwire::tool
