// Collects the tables that LogCsv() prints:
//
//   "Event","Tag","Ticks"
//   0,CONV_2D,1234
//   1,SOFTMAX,56
//
// A table has no end marker, and programs print lines of the same shape, such as the score
// `0,silence,3`. So a row joins a table if it has the next index. A row with another index is
// judged by its tag: an op's tag shows that lines were lost, and any other row is passed over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tool/read/micro/event_rows.hpp"
#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

class EventTableReader {
 public:
  // Returns whether the line was a header, in which case it starts a table.
  bool read_header(const LogLine& line);
  // Takes any other line, whether or not it is a row.
  void read_row(const LogLine& line);
  std::vector<MicroTable> finish() &&;

 private:
  // The last line that had the shape of a row or a header, but was the program's own.
  struct LastOtherLine {
    std::size_t ordinal = 0;                  // 0 if there has been no such line
    std::optional<std::uint64_t> next_index;  // empty if that line was a header
    std::size_t row_count = 0;                // how many adjacent rows count up to that line
    bool looks_like_an_op = false;            // whether its tag does
    bool has_header = false;                  // whether those rows are directly under a header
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
  std::map<std::string, std::size_t> tag_counts_;  // the rows with each tag, in all tables so far

  // From here to `pending_`, the members describe the last table.
  std::uint64_t next_index_ = 0;
  std::size_t last_ordinal_ = 0;           // of its last row, or of its header
  bool has_user_tags_ = false;             // one of its tags does not look like an op
  std::uint64_t index_before_header_ = 0;  // the next index of the table before it
  // Its fault is a line that looked like a damaged next row. The fault is withdrawn if that row
  // then arrives intact.
  bool fault_is_provisional_ = false;
  std::size_t stray_digits_ordinal_ = 0;  // of the last line that was only a number
  PrefixPattern row_prefix_;              // of its last row
  // Rows that have the next indices, but follow other output and have unknown tags. They join the
  // table only if a row that names an op continues them:
  //
  //   1,ADD,20
  //   wifi: connected
  //   2,my step,40        pending
  //   3,SOFTMAX,4         confirms it
  Events pending_;

  LastOtherLine other_;
};

}  // namespace profwire::tool::logs
