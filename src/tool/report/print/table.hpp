// Columns and sentences for a terminal of any width. All text is made safe for it here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tool/common/output.hpp"

namespace profwire::tool::report {

enum class Style : std::uint8_t { plain, dim, bold, accent, worse, better };

struct Cell {
  std::string text;
  Style style = Style::plain;
  double fill = 0;  // of a bar, from 0 to 1
};

struct Column {
  enum class Kind : std::uint8_t { number, word, bar, op_type, op_name, type_name };

  std::string heading;
  Kind kind = Kind::number;
  // Where room is short, columns go in this order, from 1. Those with 0 stay.
  int drop_order = 0;
};

// Wraps at spaces, with a hanging indent, and ends the line.
void write_sentence(const std::vector<Cell>& parts, Output& output);

// The last column names the row. A column with nothing in it is left out.
class TextTable {
 public:
  explicit TextTable(std::vector<Column> columns) : columns_(std::move(columns)) {}

  void add_headings();
  // Pre: one cell for each column.
  void add_row(std::vector<Cell> cells);
  // Between the rows, and free of their columns.
  void add_sentence(std::vector<Cell> parts);
  void add_blank_line() { add_sentence({}); }

  void write(Output& output) const;

 private:
  enum class LineKind : std::uint8_t { headings, row, sentence };
  struct Line {
    LineKind kind;
    std::vector<Cell> cells;
  };

  // 0 for a column that is left out. A `room` of 0 is unlimited.
  std::vector<std::size_t> natural_widths(std::size_t room) const;
  std::vector<std::size_t> fitted_widths(std::size_t room) const;
  std::string render(const Line& line, const std::vector<std::size_t>& widths, bool color) const;

  std::vector<Column> columns_;
  std::vector<Line> lines_;
};

}  // namespace profwire::tool::report
