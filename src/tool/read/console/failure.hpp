// Recognises the line that TFLite Micro's interpreter prints when it abandons a run:
//
//   Node CONV_2D (number 1) failed to invoke with status 1
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {

inline bool says_that_an_op_failed(std::string_view line) {
  return contains(line, ") failed to invoke with status ");
}

inline std::string failed_op_text(std::size_t line) {
  return "an op failed at " + log_line(line) + ", so a run is cut short";
}

}  // namespace profwire::tool
