// Extracts the message in text format that benchmark_model logs in proto mode if it is given no
// output file:
//
//   INFO: init_profile {
//     subgraph_profiles {
//       subgraph_name: "main"
#pragma once

#include <string_view>

#include "tool/read/bridge/bridge.hpp"

namespace profwire::tool::logs {

// Sets log.message_text, which the caller parses. Returns false unless the text is a console with
// such a message.
bool read_logged_message(std::string_view text, DumpNumber dump, ConsoleLog& log);
bool read_every_logged_message(std::string_view text, const TakeDump& take);

}  // namespace profwire::tool::logs
