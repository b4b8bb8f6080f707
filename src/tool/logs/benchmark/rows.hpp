// The header and the rows of one of benchmark_model's tables, aligned or as CSV:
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

#include "tool/logs/cells.hpp"
#include "tool/logs/prefix.hpp"

namespace profwire::tool::logs {

// An op, or in the summary all ops of a type. Times are microseconds.
struct PrintedOp {
  std::string type;
  std::string name;       // empty in the summary
  PrintedNumber average;  // of one call; in the summary, of one run
  std::optional<double> first;
  std::optional<PrintedNumber> share;  // of its subgraph's time, from 0 to 1
  std::optional<double> kilobytes;
  std::uint64_t calls = 1;  // in one run, rounded down
  std::uint64_t op_count = 1;
  std::size_t line = 0;
};

class OpColumns {
 public:
  // Nothing if the line is no header.
  static std::optional<OpColumns> of_header(std::string_view line);

  bool is_summary() const { return !position_of("name"); }
  std::optional<PrintedOp> read_row(std::string_view line) const;

 private:
  std::optional<std::size_t> position_of(std::string_view name) const;
  bool read_number(std::string_view column, std::string_view cell, PrintedOp& op) const;

  PrefixPattern prefix_;
  char separator_ = ' ';            // a space in the aligned form, whose tabs pasting may have lost
  std::vector<std::string> names_;  // in lower case, with no spaces or underscores
};

// For a number that a C++ stream printed with its default precision, which drops final zeros.
PrintedNumber with_six_digits(double value);

}  // namespace profwire::tool::logs
