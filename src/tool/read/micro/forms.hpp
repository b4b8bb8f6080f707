// Reads a log into tables for each of the three forms that TFLite Micro's profiler prints:
//
//   LogCsv()              0,CONV_2D,1234                     event_tables.hpp
//   Log()                 CONV_2D took 1234 ticks (1 ms).    took_lines.hpp
//   LogTicksPerTagCsv()   CONV_2D, 1234                      tag_tables.hpp
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tool/read/micro/non_op_events.hpp"
#include "tool/read/micro/took_lines.hpp"

namespace profwire::tool::logs {

// All that a log holds in one form.
struct MicroForm {
  std::string_view name;  // the function that prints it
  bool is_per_event;      // false for the per-tag form, where a row sums all events with its tag
  std::vector<MicroTable> tables;
  NonOpEvents non_op_events = {};
  Doubts doubts = {};
  std::vector<DamagedLine> damaged_lines = {};

  std::size_t run_count() const;  // including the runs that have a fault
  bool has_a_usable_run() const;
  bool names_known_ops() const;
};

struct MicroForms {
  std::array<MicroForm, 3> forms;  // in the order above, which is the order of preference
  // Why there is no table, if the log has lines that come close to those of Log(). Otherwise empty.
  std::string error;
  // The last line on which the interpreter says that an op failed, or 0.
  std::size_t failure_line = 0;

  const MicroForm& log_csv() const { return forms.front(); }
  const MicroForm& per_tag() const { return forms.back(); }
};

// Post: each table holds one run, or has `is_run` set to false.
MicroForms find_micro_forms(std::string_view text);

}  // namespace profwire::tool::logs
