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

// Reads a cell that is exactly one finite number with no sign. If the separator is a semicolon, the
// decimal mark may be a comma.
std::optional<double> read_decimal(std::string_view cell, char separator);

}  // namespace profwire::tool
