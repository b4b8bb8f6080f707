// Fits text, sentences and tables to a terminal of any width.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tool/io/output.hpp"

namespace profwire::tool {

// These four measure and shorten text that has been through safe_text(). Sentences and tables do
// that themselves.
// East Asian characters and emoji take two columns, and combining marks take none.
std::size_t display_width(std::string_view text);

std::string_view prefix_that_fits(std::string_view text, std::size_t columns);

// These return text that fits unchanged, and otherwise mark what they leave out with "…".
std::string cut_end(std::string_view text, std::size_t columns);
// This keeps the parts that tell ops, types and layers apart: the end of a path, and the index.
std::string cut_name(std::string_view name, std::size_t columns);

enum class Style : std::uint8_t { plain, dim, bold, accent, worse, better };

struct Cell {
  std::string text;
  Style style = Style::plain;
  double fill = 0;  // in a bar column, the bar's length from 0 to 1
};

struct Column {
  // The kind decides how a cell is aligned, and how far it may be squeezed.
  enum class Kind : std::uint8_t { number, word, shape, bar, op_type, name };

  std::string heading;
  Kind kind = Kind::number;
  // When the terminal is too narrow, columns with 1 are dropped first, then those with 2, and so
  // on. A column with 0 is never dropped for another.
  int drop_order = 0;
};

// Writes the parts as one line, wrapped at spaces with a hanging indent.
void write_sentence(const std::vector<Cell>& parts, Output& output);

// The last two columns must be the one that names the row, and its layer's. A column whose cells
// are all empty is left out.
class TextTable {
 public:
  explicit TextTable(std::vector<Column> columns) : columns_(std::move(columns)) {}

  void add_headings();  // after a blank line
  // Pre: one cell for each column.
  void add_row(std::vector<Cell> cells);
  // Adds a dim row for the `count` that are left out, with `figures` in its first columns.
  void add_rest(const std::vector<std::string>& figures, std::size_t count);
  // Adds a line between the rows that ignores the columns.
  void add_sentence(std::vector<Cell> parts) {
    lines_.push_back({LineKind::sentence, std::move(parts)});
  }
  void add_line(std::string text, Style style = Style::plain) {
    add_sentence({{std::move(text), style}});
  }

  void write(Output& output) const;

 private:
  enum class LineKind : std::uint8_t { headings, row, sentence };
  struct Line {
    LineKind kind;
    std::vector<Cell> cells;
  };

  // These return a width for each column, which is 0 if it is left out. The natural widths are what
  // the cells need, and the fitted widths are squeezed into `room`, the terminal's width. For
  // natural_widths(), a `room` of 0 means no limit.
  std::vector<std::size_t> natural_widths(std::size_t room) const;
  std::vector<std::size_t> fitted_widths(std::size_t room) const;
  std::string render(const Line& line, const std::vector<std::size_t>& widths, bool color) const;

  std::vector<Column> columns_;
  std::vector<Line> lines_;
};

}  // namespace profwire::tool
