// The table of the forms that a file may have (binary, text, JSON or a log), with the function that
// writes each.
#pragma once

#include <cstddef>
#include <string_view>

#include "tool/write/write_message.hpp"

namespace profwire::tool {

struct FormSpec {
  Form id;
  std::string_view flag_value;  // for --from and --to
  std::string_view name;        // as `profwire check` prints it
  Result<Losses> (*write)(const MessageToWrite& message, const Options& options,
                          Output& output);  // null if the form cannot be written
};

const FormSpec& spec_of(Form form);

}  // namespace profwire::tool
