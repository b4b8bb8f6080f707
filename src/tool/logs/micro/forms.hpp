// The three forms of TFLite Micro's profiler, as a log holds them.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tool/logs/micro/non_op_events.hpp"
#include "tool/logs/micro/took_lines.hpp"

namespace profwire::tool::logs {

struct MicroForm {
  std::string_view name;
  bool is_per_event;  // false when a row stands for all ops with its tag
  std::vector<MicroTable> tables;
  NonOpEvents non_op_events = {};
  Doubts doubts = {};
  std::vector<DamagedLine> damaged_lines = {};

  std::size_t run_count() const;  // usable or not
  bool has_a_usable_run() const;
  bool names_known_ops() const;
};

struct MicroForms {
  std::array<MicroForm, 3> forms;  // the most telling first, so the table of tags is last
  std::string error;               // why they hold no table, where there is more to say than that
  std::size_t failure_line = 0;    // the last on which the interpreter says that an op failed, or 0

  const MicroForm& log_csv() const { return forms.front(); }
  const MicroForm& per_tag() const { return forms.back(); }
};

// Post: each table is one run, or is marked as none.
MicroForms find_micro_forms(std::string_view text);

}  // namespace profwire::tool::logs
