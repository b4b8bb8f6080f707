// Extracts the message in text format that benchmark_model logs in proto mode if it is given no
// output file:
//
//   INFO: init_profile {
//     subgraph_profiles {
//       subgraph_name: "main"
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tool/read/benchmark/invocations.hpp"

namespace profwire::tool::benchmark {

struct LoggedMessage {
  LineSpan span;
  std::string text;  // without prefixes, and with a line for each log line of the span
  bool has_runs = false;
  std::vector<std::string> faults;
};

// Returns none unless the text is a console.
std::vector<LoggedMessage> find_logged_messages(std::string_view text);

}  // namespace profwire::tool::benchmark
