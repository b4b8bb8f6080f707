// Parses the header and the rows of one of benchmark_model's tables, aligned or as CSV:
//
//   [node type]  [first]  [avg ms]      [%]   [cdf%]  [mem KB]  [times called]  [Name]
//       CONV_2D    0.508     0.487  80.000%  80.000%     0.000               1  [conv]:0
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/read/console/cells.hpp"
#include "tool/read/console/prefix.hpp"

namespace profwire::tool::logs {

// One row: an op, or in the summary all ops of a type. Times are in microseconds.
struct PrintedOp {
  std::string type;
  std::string name;       // empty in the summary
  PrintedNumber average;  // of one call; in the summary, of one run
  std::optional<double> first;
  std::optional<PrintedNumber> share;  // of its subgraph's time, from 0 to 1
  std::optional<double> kilobytes;
  std::uint64_t calls = 1;     // in one run, rounded down
  std::uint64_t op_count = 1;  // how many ops a row of the summary stands for
  std::size_t line = 0;
};

class OpColumns {
 public:
  // Returns nothing if the line is not such a header.
  static std::optional<OpColumns> of_header(std::string_view line);

  bool is_summary() const { return !position_of("name"); }
  std::optional<PrintedOp> read_row(std::string_view line) const;

 private:
  std::optional<std::size_t> position_of(std::string_view name) const;
  bool read_number(std::string_view column, std::string_view cell, PrintedOp& op) const;

  PrefixPattern prefix_;
  // A space stands for the aligned form, which is split at any blanks, since pasting may turn its
  // tabs into spaces.
  char separator_ = ' ';
  std::vector<std::string> names_;  // in lower case, with no spaces or underscores
};

// Gives `value` the error of six significant digits, which is a C++ stream's default. A stream
// drops trailing zeros, so the printed digits would understate the precision.
PrintedNumber with_six_digits(double value);

}  // namespace profwire::tool::logs
