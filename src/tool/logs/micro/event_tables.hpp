// LogCsv(): a header such as `"Event","Tag","Ticks"`, and rows such as `0,CONV_2D,1234` that count
// up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tool/logs/micro/event_rows.hpp"
#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

// A table holds only rows that continue it. Programs print lines of that shape too, so a row that
// does not is told by its tag: an op's shows that rows were lost, and any other is passed over.
class EventTableReader {
 public:
  bool read_header(const LogLine& line);
  void read_row(const LogLine& line);
  std::vector<MicroTable> finish() &&;

 private:
  struct OtherOutput {
    std::size_t ordinal = 0;
    std::optional<std::uint64_t> next_index;
    std::size_t row_count = 0;
    bool looks_like_an_op = false;
    bool has_header = false;
  };

  bool is_known(const std::string& tag) const;
  bool has_usual_prefix(const EventRow& row) const;
  bool continues_other_output(const EventRow& row, const LogLine& line) const;
  bool continue_table(EventRow& row, const LogLine& line);
  bool resume_after_loss(EventRow& row, const LogLine& line);
  bool read_damaged_row(const EventRow& row, const LogLine& line);
  void start_table(std::size_t line);
  void add(EventRow& row, const LogLine& line);
  void drop_pending_events();

  EventColumns columns_;
  bool has_header_ = false;
  std::vector<MicroTable> tables_;
  std::map<std::string, std::size_t> tag_counts_;  // how many rows so far have each

  // Of the last table:
  std::uint64_t next_index_ = 0;
  std::size_t last_ordinal_ = 0;
  bool has_user_tags_ = false;  // that are no op's
  std::uint64_t index_before_header_ = 0;
  bool fault_is_provisional_ = false;  // its fault is a line that looks like its next row, damaged
  std::size_t stray_digits_ordinal_ = 0;  // of the last line that was only a number
  PrefixPattern row_prefix_;
  // They continue it after other output, but name no known op. An op with the next index confirms
  // them.
  Events pending_;

  OtherOutput other_;
};

}  // namespace profwire::tool::logs
