// The header of LogCsv(), and one row under it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tool/logs/micro/columns.hpp"
#include "tool/logs/prefix.hpp"

namespace profwire::tool::logs {

struct EventRow {
  std::optional<std::uint64_t> index;
  Event event;
  bool has_time = false;
  std::string_view prefix;  // what the index's cell has before it
  bool has_separator_after_index = false;
  bool ends_with_time = false;
  std::string fault;  // where there is more to say than that the line is damaged
};

// By default, upstream's.
class EventColumns {
 public:
  // Nothing if the line is no header.
  static std::optional<EventColumns> of_header(std::string_view line);

  // Nothing if the header names no ticks or time.
  const std::optional<TimeColumn>& time() const { return time_; }

  const PrefixPattern& prefix() const { return prefix_; }

  // As much as the line has of a row. A timestamp may hold the separator too, so the expected index
  // settles where the row starts.
  EventRow read_row(const LogLine& line, std::uint64_t expected) const;

  // Whether the line names the columns of some other table.
  bool is_header_of_other_table(std::string_view line) const;

 private:
  EventRow read_cells(const Cells& cells, std::size_t first, const LogLine& line) const;

  char separator_ = ',';
  PrefixPattern prefix_;          // within the first column's cell
  std::size_t prefix_cells_ = 0;  // before that
  std::size_t column_count_ = 3;
  std::size_t index_column_ = 0;
  std::size_t tag_column_ = 1;
  std::optional<TimeColumn> time_ = TimeColumn{2, 0};
};

}  // namespace profwire::tool::logs
