// LogTicksPerTagCsv(): the header `"Unique Tag","Total ticks across all events with that tag."`,
// rows such as `CONV_2D, 1234`, and their sum, as `"total number of ticks", 1234`.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "tool/logs/micro/columns.hpp"
#include "tool/logs/micro/table.hpp"
#include "tool/logs/prefix.hpp"

namespace profwire::tool::logs {

class TagTableReader {
 public:
  // These two return whether the line was their own.
  bool read_header(const LogLine& line);
  bool read_row(const LogLine& line);
  // For a line that no table of tags can go on after.
  void end_table() { is_open_ = false; }
  std::vector<MicroTable> finish() && { return std::move(tables_); }

 private:
  void close_table(const Event& total);

  std::vector<MicroTable> tables_;
  bool is_open_ = false;
  std::string last_row_;
  char separator_ = ',';
  PrefixPattern prefix_;
  TimeColumn time_;
  std::size_t columns_after_time_ = 0;
  std::size_t columns_before_time_ = 0;  // and after the tag
};

}  // namespace profwire::tool::logs
