// Choosing among the reports of a console on which benchmark_model ran more than once.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "tool/logs/console_log.hpp"

namespace profwire::tool::logs {

struct LineSpan {
  std::size_t first = 0;
  std::size_t last = 0;
};

// The position of the report with this number, or else of the last. It adds the doubts that the
// console around that report raises; with no result it sets the error. Pre: there is a report.
std::optional<std::size_t> choose_report(std::string_view text,
                                         const std::vector<LineSpan>& reports, DumpNumber dump,
                                         ConsoleLog& log);

}  // namespace profwire::tool::logs
