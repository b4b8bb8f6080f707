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

#include "tool/read/console/prefix.hpp"

namespace profwire::tool::benchmark {

// How far a number of six significant digits may be from the truth, as a part of it. It also covers
// a percentage with three decimals, as a part of the whole.
inline constexpr double six_digits = 5.1e-6;

// Reads a number with no sign, which is small enough that any product of two is finite.
std::optional<double> read_figure(std::string_view cell, char separator);

// An op, or all ops of a type. Times are in microseconds.
struct PrintedRow {
  std::string type;
  std::string name;  // empty for a type
  double average = 0;
  std::optional<double> first;
  std::optional<double> share;  // of its table's time, from 0 to 1
  double share_rounding = 1;    // half a unit of the share's last digit
  double kilobytes = 0;
  double calls = 1;
  double op_count = 1;
  std::size_t line = 0;
};

class Columns {
 public:
  // Returns nothing if the line is not such a header.
  static std::optional<Columns> of_header(std::string_view line);

  bool is_of_types() const { return !position_of("name"); }
  std::optional<PrintedRow> read_row(std::string_view line) const;
  // Reads a row of LiteRT 2's Delegate Statistics: a type, its calls, and their mean, least,
  // greatest and total time.
  std::optional<PrintedRow> read_delegated_type(std::string_view line) const;

 private:
  std::optional<std::size_t> position_of(std::string_view name) const;
  bool read_number(std::string_view column, std::string_view cell, PrintedRow& row) const;

  PrefixPattern prefix_;
  // A space stands for the aligned form, which is split at any blanks, since pasting may turn its
  // tabs into spaces.
  char separator_ = ' ';
  std::vector<std::string> names_;  // in lower case, with no spaces or underscores
};

}  // namespace profwire::tool::benchmark
