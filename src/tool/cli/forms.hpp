// The table of the forms that a file may have.
#pragma once

#include <cstddef>
#include <string_view>

#include "tool/cli/load/shared.hpp"
#include "tool/cli/write_message.hpp"

namespace profwire::tool {

struct FormSpec {
  Form id;
  std::string_view flag_value;  // for --from and --to
  std::string_view name;        // in check's line
  Result<Losses> (*write)(const MessageToWrite& message, const Options& options,
                          Output& output);   // null if it is only read
  LoadResult (&load)(LoadContext& context);  // a reference, which a row cannot leave out
};

const FormSpec& spec_of(Form form);

}  // namespace profwire::tool
