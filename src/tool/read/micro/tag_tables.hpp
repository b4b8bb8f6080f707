// Collects the tables that LogTicksPerTagCsv() prints. The last row ends a table and checks it:
//
//   "Unique Tag","Total ticks across all events with that tag."
//   CONV_2D, 1300
//   SOFTMAX, 4
//   "total number of ticks", 1304
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "tool/read/console/prefix.hpp"
#include "tool/read/micro/columns.hpp"
#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

class TagTableReader {
 public:
  // Each of these two returns whether the line belonged to a per-tag table.
  bool read_header(const LogLine& line);
  bool read_row(const LogLine& line);
  // Called for a line that cannot stand inside a per-tag table. An open table then stays cut off.
  void end_table() { is_open_ = false; }
  std::vector<MicroTable> finish() && { return std::move(tables_); }

 private:
  void close_table(const Event& total);

  std::vector<MicroTable> tables_;
  bool is_open_ = false;
  std::string last_row_;  // its text, to recognise a line that was logged twice
  char separator_ = ',';
  PrefixPattern prefix_;
  TimeColumn time_;
  std::size_t columns_after_time_ = 0;
  std::size_t columns_before_time_ = 0;  // between the tag and the time
};

}  // namespace profwire::tool::logs
