// Parses single lines of LogCsv(): the header, and a row under it. event_tables.hpp decides which
// rows belong to a table.
//
//   I (318) app: "Event","Tag","Ticks"
//   I (319) app: 0,CONV_2D,1234
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tool/read/console/prefix.hpp"
#include "tool/read/micro/columns.hpp"

namespace profwire::tool::logs {

// As much of a row as a line holds. The row is complete if it has an index and a time.
struct EventRow {
  std::optional<std::uint64_t> index;
  Event event;
  bool has_time = false;
  std::string_view prefix;  // the text before the index in its cell, such as `I (319) app:`
  bool has_separator_after_index = false;
  bool ends_with_time = false;  // the time is the line's last cell
  std::string fault;            // set if the cause is more specific than "the line is damaged"
};

// The layout of a table's rows. The default is upstream's: index, tag, ticks.
class EventColumns {
 public:
  // Returns nothing if the line is not such a header.
  static std::optional<EventColumns> of_header(std::string_view line);

  // Empty if the header has no time column, or several equally good ones.
  const std::optional<TimeColumn>& time() const { return time_; }

  const PrefixPattern& prefix() const { return prefix_; }

  // A prefix may contain the separator, as `12:03:44,120 0,ADD,7` does. So several cells are tried
  // as the row's first, and a reading that gives the `expected` index is preferred.
  EventRow read_row(const LogLine& line, std::uint64_t expected) const;

  // Whether the line looks like the header of a table that the program prints itself, such as
  // `Layer,Op,MACs`.
  bool is_header_of_other_table(std::string_view line) const;

 private:
  EventRow read_cells(const RowCells& cells, std::size_t first, const LogLine& line) const;

  char separator_ = ',';
  PrefixPattern prefix_;  // the part of the header's prefix that is in the first column's cell
  std::size_t prefix_cells_ = 0;  // how many whole cells of prefix precede that cell
  std::size_t column_count_ = 3;
  std::size_t index_column_ = 0;
  std::size_t tag_column_ = 1;
  std::optional<TimeColumn> time_ = TimeColumn{2, 0};
};

}  // namespace profwire::tool::logs
