// Parses the command line into options, a text to print, or a usage error.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "tool/common/options.hpp"

namespace profwire::tool {

// The answer to --help or --version.
struct InfoText {
  std::string text;
};

struct UsageError {
  std::string cause;
  std::string advice;  // printed after the cause; each line ends in a newline
};

using Request = std::variant<Options, InfoText, UsageError>;

Request parse_arguments(const std::vector<std::string>& arguments);

}  // namespace profwire::tool
